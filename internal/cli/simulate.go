package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"floatchat/internal/argo"
	"floatchat/internal/datasync"
	"floatchat/internal/fault"
	"floatchat/internal/jobs"
	"floatchat/internal/phrase"
	"floatchat/internal/simulate"
	"floatchat/internal/work"
)

func (s *invocation) simulateCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "simulate", Short: "Fill a store with simulated profiles, to see how FloatChat does at any size", Args: cobra.NoArgs,
		Long: `Fill a store with simulated profiles of 2004 to 2025, from all the oceans, with as many levels as real ones have.
They measure nothing, and every answer from them says so. A store with real data never gets them.
The same number gives the same profiles, and a larger one adds to them.`,
		Example: `  floatchat simulate --profiles 300000 --data /tmp/trial
  floatchat simulate --profiles 30000 --out /tmp/files`,
	}
	var args work.Simulation
	command.Flags().IntVar(&args.Profiles, "profiles", 0, "how many to make")
	out := command.Flags().String("out", "", "write NetCDF files to this `folder`, in place of loading them")
	_ = command.MarkFlagRequired("profiles")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := args.Check(); err != nil {
			return err
		} else if *out != "" {
			return s.writeSimulated(command.Context(), args.Profiles, *out)
		}
		job, err := s.runJob(command.Context(), jobs.Simulate, args, nil)
		if err == nil {
			fmt.Fprintf(s.Stdout, "Loaded %s simulated profiles in %.1f s.\n", phrase.Whole(job.Progress.Done), job.FinishedAt.Sub(job.StartedAt).Seconds())
		}
		return err
	}
	return command
}

func (s *invocation) writeSimulated(ctx context.Context, profiles int, folder string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return fault.Invalid("The folder cannot be made: %v.", err)
	}
	bar, files, bytes := s.newBar("Writing files", profiles), 0, int64(0)
	for file := range simulate.Archive(profiles) {
		name, content := simulate.NetCDF(file)
		err := writeWhole(filepath.Join(folder, name), func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		if files, bytes = files+1, bytes+int64(len(content)); file.Copies[0].Kind == argo.Core {
			_ = bar.Add(len(file.Copies))
		}
	}
	_ = bar.Clear()
	fmt.Fprintf(s.Stdout, "Wrote %s simulated profiles to %s files in %s (%s).\n", phrase.Whole(profiles), phrase.Whole(files), printable(folder), datasync.Size(bytes))
	return nil
}
