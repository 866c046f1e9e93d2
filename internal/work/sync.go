package work

import (
	"context"
	"slices"
	"strings"

	"floatchat/internal/datasync"
	"floatchat/internal/fault"
	"floatchat/internal/jobs"
)

// StartSync starts a network client's sync, or its estimate. The source is one of the Sources' names, or empty.
func (s *Service) StartSync(ctx context.Context, kind jobs.Kind, selection datasync.Selection, source string) (jobs.Job, error) {
	source, err := s.parts.Sources.choose(source)
	if err != nil {
		return jobs.Job{}, err
	}
	return s.start(ctx, kind, datasync.Request{Selection: &selection, Source: source})
}

// Refresh starts a sync of remembered selections, or of all when none is named.
func (s *Service) Refresh(ctx context.Context, ids []string) (jobs.Job, error) {
	return s.start(ctx, jobs.Sync, datasync.Request{IDs: slices.Compact(slices.Sorted(slices.Values(ids)))})
}

func (s *Service) admitSync(ctx context.Context, request *datasync.Request) (_ string, err error) {
	if *request, err = s.parts.Syncer.Pin(ctx, *request); err != nil {
		return "", err
	}
	if len(request.IDs) == 1 {
		if remembered, err := s.remembered(ctx, request.IDs[0]); err == nil {
			return remembered.Description, nil
		}
	}
	return request.String(), nil
}

func (s *Service) syncWork(dryRun bool) func(context.Context, *jobs.Task, datasync.Request) (*datasync.Report, error) {
	return func(ctx context.Context, task *jobs.Task, request datasync.Request) (*datasync.Report, error) {
		request.DryRun = dryRun
		shown := 0
		report, err := s.parts.Syncer.Run(ctx, request, func(p datasync.Progress) {
			if len(p.Plans) > shown {
				shown = len(p.Plans)
				task.Show(datasync.Report{Plans: p.Plans, DryRun: dryRun})
			}
			task.Report(syncProgress(p))
		})
		for _, file := range report.Failed {
			task.Fail(file.Path, file.Reason)
		}
		task.FailUnnamed(report.FailedFiles - len(report.Failed))
		return &report, err
	}
}

func syncProgress(p datasync.Progress) jobs.Progress {
	switch p.Stage {
	case datasync.Indexes:
		return jobs.Progress{Stage: "Reading the indexes", Bytes: p.Bytes}
	case datasync.Removing:
		return jobs.Progress{Stage: "Removing withdrawn profiles", Bytes: p.Bytes}
	}
	return jobs.Progress{Stage: "Fetching files", Done: p.FilesDone, Total: p.Files, Unit: "files", Bytes: p.Bytes}
}

// Removal is the arguments of a job that removes a selection.
type Removal struct {
	ID       string `json:"id"`
	KeepData bool   `json:"keepData"`
}

// StartRemoval starts a job that removes a selection, after any sync that was asked for before.
func (s *Service) StartRemoval(ctx context.Context, removal Removal) (jobs.Job, error) {
	return s.start(ctx, jobs.Remove, removal)
}

func (s *Service) remembered(ctx context.Context, id string) (datasync.Remembered, error) {
	all, err := s.parts.Syncer.Selections(ctx)
	if i := slices.IndexFunc(all, func(r datasync.Remembered) bool { return strings.EqualFold(r.ID, id) }); i >= 0 {
		return all[i], nil
	}
	if err == nil {
		err = fault.New(fault.DataNotFound, "There is no selection %.40q.", id).Suggest("floatchat selections lists them.")
	}
	return datasync.Remembered{}, err
}

func (s *Service) admitRemoval(ctx context.Context, removal *Removal) (string, error) {
	remembered, err := s.remembered(ctx, removal.ID)
	return remembered.Description, err
}

func (s *Service) remove(ctx context.Context, task *jobs.Task, removal Removal) (*DataChanges, error) {
	if _, err := s.remembered(ctx, removal.ID); err != nil && fault.From(err).Code == fault.DataNotFound {
		return &DataChanges{}, nil // An earlier run got to its end, and was killed before it could say so.
	}
	task.Report(jobs.Progress{Stage: "Removing the selection"})
	removed, err := s.parts.Syncer.Remove(ctx, removal.ID, removal.KeepData)
	return &DataChanges{Removed: removed}, err
}

// Plans returns what a sync or an estimate has found to do.
func Plans(job *jobs.Job) ([]datasync.Plan, error) {
	report, err := jobs.ResultOf[datasync.Report](job, jobs.Sync, jobs.Estimate)
	if report == nil {
		return nil, err
	}
	return report.Plans, nil
}
