package work

import (
	"context"

	"floatchat/internal/jobs"
	"floatchat/internal/lake"
)

// SnapshotArgs are those of a job that writes a snapshot for Trino.
type SnapshotArgs struct {
	// Location is an absolute path or an s3:// URL. It holds no key.
	Location string `json:"location"`
}

func (s *Service) openLake(location string) (lake.Lake, error) {
	return lake.Open(location, s.parts.Getenv)
}

func (s *Service) admitSnapshot(_ context.Context, args *SnapshotArgs) (string, error) {
	if _, err := s.openLake(args.Location); err != nil {
		return "", err
	}
	return "For Trino", s.parts.Store.CanSnapshot()
}

func (s *Service) snapshot(ctx context.Context, task *jobs.Task, args SnapshotArgs) (*lake.Snapshot, error) {
	if err := s.parts.Store.CanSnapshot(); err != nil { // Another process may have taken the job up.
		return nil, err
	}
	return s.parts.Store.TakeSnapshot(ctx, args.Location, s.openLake, func(done, total int) {
		if done == total {
			task.Report(jobs.Progress{Stage: "Registering the tables"})
		} else {
			task.Report(jobs.Progress{Stage: "Writing Parquet", Done: done, Total: total, Unit: "profiles"})
		}
	})
}
