package work

import (
	"context"

	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/upload"
)

func admitUpload(_ context.Context, received *upload.Received) (string, error) {
	return received.Title, nil
}

func (s *Service) load(ctx context.Context, task *jobs.Task, _ upload.Received) (*DataChanges, error) {
	sources, err := upload.Sources(task.Folder)
	if err != nil {
		return nil, err
	}
	changes, progress := &DataChanges{}, jobs.Progress{Stage: "Loading files", Total: len(sources), Unit: "files"}
	task.Report(progress)
	return changes, ingest.Sources(ctx, s.parts.Store, sources, func(files []ingest.FileResult) {
		for _, file := range files {
			changes.Files++
			changes.Counts.Add(file.Counts)
			changes.RemovedSimulated = changes.RemovedSimulated || file.RemovedSimulated
			for _, notice := range file.Notices {
				changes.Notes = jobs.Note(changes.Notes, file.Path, notice)
			}
			switch file.Outcome {
			case ingest.Skipped:
				changes.skip(file.Path, file.Reason)
			case ingest.Failed:
				task.Fail(file.Path, file.Reason)
			}
			progress.Bytes += file.Bytes
		}
		progress.Done += ingest.Finished(files)
		task.Report(progress)
	})
}
