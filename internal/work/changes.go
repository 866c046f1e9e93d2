package work

import (
	"floatchat/internal/datasync"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
)

// DataChanges is what a job did to the store.
type DataChanges struct {
	Files int `json:"files"`
	ingest.Counts
	Removed          int  `json:"removed"`
	RemovedSimulated bool `json:"removedSimulated"`
	// Skipped has the first of the SkippedFiles, and Notes the first of the remarks on files that loaded.
	SkippedFiles int             `json:"skippedFiles"`
	Skipped      []jobs.FileNote `json:"skipped"`
	Notes        []jobs.FileNote `json:"notes"`
}

// Changes returns what an ended job did to the store, or nil for one that does nothing to it.
func Changes(job *jobs.Job) (*DataChanges, error) {
	if !job.State.Ended() {
		return nil, nil
	}
	if job.Kind != jobs.Sync {
		return jobs.ResultOf[DataChanges](job, jobs.Upload, jobs.Remove)
	}
	report, err := jobs.ResultOf[datasync.Report](job, jobs.Sync)
	if report == nil {
		return nil, err
	}
	changes := &DataChanges{
		Files: report.Files, Counts: report.Profiles, Removed: report.Removed, RemovedSimulated: report.RemovedSimulated, SkippedFiles: report.SkippedFiles,
	}
	for _, file := range report.Skipped {
		changes.Skipped = jobs.Note(changes.Skipped, file.Path, file.Reason)
	}
	return changes, nil
}
