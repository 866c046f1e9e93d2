package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/linefile"
)

// lineFlags are --line and --radius.
type lineFlags struct {
	command *cobra.Command
	path    string
	radius  float64
}

func addLineFlags(command *cobra.Command, use string) *lineFlags {
	l := &lineFlags{command: command}
	command.Flags().StringVar(&l.path, "line", "", "a GeoJSON or CSV `file` of a track, "+use)
	command.Flags().Float64Var(&l.radius, "radius", intent.DefaultRadiusKm, "how many `km` from the line count as along it")
	return l
}

// read returns nil when no line was given.
func (l *lineFlags) read() (*intent.Line, error) {
	given := l.command.Flags().Changed
	if !given("line") {
		if given("radius") {
			return nil, fault.Invalid("--radius is the distance from a line, so it needs --line.")
		}
		return nil, nil
	}
	var text []byte
	file, err := os.Open(l.path)
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(file, linefile.MaxBytes+1))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fault.Invalid("The line's file %q cannot be read: %v.", l.path, failure.Err)
	} else if err != nil {
		return nil, err
	}
	line, err := linefile.Read(text)
	if given("radius") {
		line.RadiusKm = &l.radius
	}
	if err == nil { // A radius that is no number could not be sent to the holder.
		err = intent.Validate(withLine(intent.Intent{Subject: intent.Profiles}, &line))
	}
	return &line, err
}

func withLine(in intent.Intent, line *intent.Line) intent.Intent {
	if line != nil {
		in.Places = append(slices.Clip(in.Places), intent.Place{Line: line})
	}
	return in
}
