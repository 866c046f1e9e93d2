package work

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"floatchat/internal/datasync"
	"floatchat/internal/jobs"
	"floatchat/internal/upload"
)

// RememberedSelection is a selection with its newest sync, which is nil once that has left the history.
type RememberedSelection struct {
	datasync.Remembered
	LastJob *jobs.Job
}

// Selections lists the remembered selections.
func (s *Service) Selections(ctx context.Context) ([]RememberedSelection, error) {
	remembered, err := s.parts.Syncer.Selections(ctx)
	if err != nil {
		return nil, err
	}
	history, err := s.List(ctx)
	selections := make([]RememberedSelection, len(remembered))
	for i, r := range remembered {
		selections[i].Remembered = r
	}
	for _, job := range history {
		if !slices.ContainsFunc(selections, func(r RememberedSelection) bool { return r.LastJob == nil }) {
			break
		}
		covers := coverage(&job)
		for i, r := range selections {
			if r.LastJob == nil && covers(r.Remembered) {
				selections[i].LastJob = &job
			}
		}
	}
	return selections, err
}

// coverage returns the test of whether a job is a sync of a selection.
func coverage(job *jobs.Job) func(datasync.Remembered) bool {
	var request datasync.Request
	if job.Kind != jobs.Sync || json.Unmarshal(job.Args, &request) != nil {
		return func(datasync.Remembered) bool { return false }
	}
	return func(r datasync.Remembered) bool {
		if request.Selection != nil {
			return request.Selection.Command() == r.Selection.Command()
		}
		return len(request.IDs) == 0 || slices.ContainsFunc(request.IDs, func(id string) bool { return strings.EqualFold(id, r.ID) })
	}
}

// Intake is the ways in which a server takes data in.
type Intake struct {
	Sources        []string
	DefaultSource  string
	RefreshSeconds *int
	UploadURL      string
	MaxUploadFiles int
	MaxUploadBytes int64
}

// Intake describes this server's.
func (s *Service) Intake() Intake {
	sources := s.parts.Sources
	intake := Intake{
		Sources: sources.Names(), DefaultSource: sources.named(sources.Default),
		UploadURL: upload.Route, MaxUploadFiles: upload.MaxFiles, MaxUploadBytes: upload.MaxBytes,
	}
	for _, every := range s.schedules.Range {
		if seconds := int(every.(time.Duration).Seconds()); intake.RefreshSeconds == nil || seconds < *intake.RefreshSeconds {
			intake.RefreshSeconds = &seconds
		}
	}
	return intake
}
