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
	finished, lastArchive := 0, ""
	return changes, ingest.Sources(ctx, s.parts.Store, sources, func(files []ingest.FileResult) {
		for _, file := range files {
			changes.Files++
			changes.Add(file.Counts)
			changes.RemovedSimulated = changes.RemovedSimulated || file.RemovedSimulated
			for _, notice := range file.Notices {
				changes.Notes = jobs.Note(changes.Notes, file.Path, notice)
			}
			switch file.Outcome {
			case ingest.Skipped:
				changes.SkippedFiles++
				changes.Skipped = jobs.Note(changes.Skipped, file.Path, file.Reason)
			case ingest.Failed:
				task.Fail(file.Path, file.Reason)
			}
			if file.Path != lastArchive { // An archive follows its members, whose bytes have been counted.
				progress.Bytes += file.Bytes
			}
			lastArchive = file.Archive
		}
		finished += ingest.Finished(files)
		if progress.Done, progress.Total = changes.Files, changes.Files+len(sources)-finished; lastArchive != "" {
			progress.Total = 0 // Nothing says how many members are to come.
		}
		task.Report(progress)
	})
}
