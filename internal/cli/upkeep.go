package cli

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"floatchat/internal/backup"
	"floatchat/internal/config"
	"floatchat/internal/control"
	"floatchat/internal/datasync"
	"floatchat/internal/fault"
	"floatchat/internal/host"
	"floatchat/internal/jobs"
	"floatchat/internal/phrase"
)

// Stores does the work that is on a store as a whole. Restore and Copy need the data folder to themselves.
type Stores interface {
	// Restore replaces the data by a backup's.
	Restore(ctx context.Context, settings *config.Config, archive string) (backup.Restored, error)
	// Copy copies the embedded store into the database, and counts its profiles.
	Copy(ctx context.Context, settings *config.Config) (int, error)
	// Upgrade brings the database, if there is one, up to date. Only a server does, so that a newer command cannot shut the servers out.
	Upgrade(ctx context.Context, settings *config.Config) error
}

// storeName says where the data is kept, without a password.
func (s *invocation) storeName() string {
	if database, err := url.Parse(s.config.Get(config.Database)); err == nil && database.Scheme != "" {
		return "PostgreSQL at " + database.Host + database.Path
	}
	return s.dir
}

func (s *invocation) upkeepCommands() []*cobra.Command {
	return []*cobra.Command{s.backupCommand(), s.restoreCommand(), s.copyCommand(), s.rebuildCommand(), s.snapshotCommand()}
}

func (s *invocation) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup [FILE]", Short: "Save the data folder as one zip archive", Args: cobra.MaximumNArgs(1),
		Long: `Save the data folder as one zip archive: the store as it stands at one moment, and your own files beside it.
Other commands keep working meanwhile. Given a folder, or nothing, it names the archive after the time.`,
		Example: "  floatchat backup ~/backups\n  floatchat backup floatchat.zip",
		RunE: func(command *cobra.Command, args []string) error {
			path := append(args, ".")[0]
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = filepath.Join(path, time.Now().Format("floatchat-20060102-150405.zip"))
			}
			if extension(path) != "zip" { // This also keeps it from overwriting the store.
				return fault.Invalid("A backup's name ends in .zip, or is that of a folder that exists. %s is neither.", path)
			}
			if err := s.needFolder(); err != nil {
				return err
			} else if _, err := os.Stat(s.dir); err != nil && s.config.Get(config.Database) == "" {
				return fault.New(fault.DataNotFound, "There is no data folder at %s to back up.", s.dir).Suggest("Name it with --data.")
			}
			err := s.withClient(command.Context(), func(client control.Client) error {
				return writeWhole(path, func(w io.Writer) error {
					_ = w.(*os.File).Chmod(0o600) // It holds conversations, as the owner-only folder does. Some file systems have no modes.
					return client.BackUp(command.Context(), w)
				})
			})
			if err != nil {
				return err
			}
			info, err := os.Stat(path)
			if err == nil {
				fmt.Fprintf(s.Stdout, "Wrote %s (%s)\n", printable(path), datasync.Size(info.Size()))
			}
			return err
		},
	}
}

func (s *invocation) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Put a backup in the data folder", Args: cobra.ExactArgs(1),
		Long: `Put a backup in the data folder. No other command may be running on that folder.

The archive is unpacked and checked before anything is touched. What it replaces is moved aside, and never deleted.
With --database, the store goes into that database, which must be empty.`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := s.needFolder(); err != nil {
				return err
			}
			return host.Alone(command.Context(), s.dir, func() error {
				restored, err := s.Stores.Restore(command.Context(), s.config, args[0])
				if err != nil {
					return err
				}
				fmt.Fprintf(s.Stdout, "Restored the backup of %s to %s\n", minute(restored.CreatedAt), printable(s.storeName()))
				if restored.Aside != "" {
					fmt.Fprintf(s.Stdout, "What it replaced is in %s, for you to delete.\n", printable(restored.Aside))
				}
				return nil
			})
		},
	}
}

func (s *invocation) copyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "copy", Short: "Copy the embedded store into an empty PostgreSQL database", Args: cobra.NoArgs,
		Long: `Copy everything in the data folder's embedded store into the database that --database names, which must be empty.
It is copied whole or not at all, and the embedded store stays as it is. No other command may be running on the folder.`,
		Example: "  floatchat copy --data ~/argo --database postgres://floatchat@localhost/floatchat",
		RunE: func(command *cobra.Command, _ []string) error {
			if err := s.needFolder(); err != nil {
				return err
			} else if s.config.Get(config.Database) == "" {
				return fault.Invalid("Name the database to copy into with --database.")
			}
			return host.Alone(command.Context(), s.dir, func() error {
				profiles, err := s.Stores.Copy(command.Context(), s.config)
				if err == nil {
					fmt.Fprintf(s.Stdout, "Copied the store, with %s, to %s\n", phrase.English.Profiles(profiles), printable(s.storeName()))
				}
				return err
			})
		},
	}
}

func (s *invocation) rebuildCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rebuild", Short: "Derive every profile's values again from its stored levels", Args: cobra.NoArgs,
		Long: `Derive every profile's values again from its stored levels: its sea, its values at the standard depths,
its mixed layer and the rest. It needs no files and no network, and questions are answered meanwhile.`,
		RunE: func(command *cobra.Command, _ []string) error {
			job, err := s.runJob(command.Context(), jobs.Rebuild, struct{}{}, nil)
			if err == nil {
				fmt.Fprintf(s.Stdout, "Rebuilt %s in %.1f s.\n", phrase.English.Profiles(job.Progress.Done), job.FinishedAt.Sub(job.StartedAt).Seconds())
			}
			return err
		},
	}
}
