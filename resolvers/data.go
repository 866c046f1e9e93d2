package resolvers

import (
	"context"

	"floatchat/graph/model"
	"floatchat/internal/browse"
	"floatchat/internal/inventory"
	"floatchat/internal/jobs"
	"floatchat/internal/selection"
	"floatchat/internal/work"
)

func (q query) Inventory(context.Context) (*inventory.Inventory, error) {
	return q.Services.Inventory, nil
}

func (q query) Files(ctx context.Context, filter *inventory.FileFilter, first int, after *string) (*inventory.FileConnection, error) {
	return q.Services.Inventory.Files(ctx, orZero(filter), browse.Window{First: first, After: orZero(after)})
}

func (q query) Intake(context.Context) (*work.Intake, error) { return new(q.Work.Intake()), nil }

func (q query) Selections(ctx context.Context) ([]*work.RememberedSelection, error) {
	return pointers(q.Work.Selections(ctx))
}

func (m mutation) EstimateSync(ctx context.Context, chosen selection.Selection, source *string) (*model.JobPayload, error) {
	job, err := m.Work.StartSync(ctx, jobs.Estimate, chosen, orZero(source))
	return jobPayload(ctx, job, err)
}

func (m mutation) StartSync(ctx context.Context, chosen selection.Selection, source *string) (*model.JobPayload, error) {
	job, err := m.Work.StartSync(ctx, jobs.Sync, chosen, orZero(source))
	return jobPayload(ctx, job, err)
}

func (m mutation) RefreshSelections(ctx context.Context, ids []string) (*model.JobPayload, error) {
	job, err := m.Work.Refresh(ctx, ids)
	return jobPayload(ctx, job, err)
}

func (m mutation) RemoveSelection(ctx context.Context, id string, keepData bool) (*model.JobPayload, error) {
	job, err := m.Work.StartRemoval(ctx, work.Removal{ID: id, KeepData: keepData})
	return jobPayload(ctx, job, err)
}

func (m mutation) StartExport(ctx context.Context, url string) (*model.JobPayload, error) {
	job, err := m.Work.StartExport(ctx, url)
	return jobPayload(ctx, job, err)
}

func (m mutation) Rebuild(ctx context.Context) (*model.JobPayload, error) {
	job, err := m.Work.StartRebuild(ctx)
	return jobPayload(ctx, job, err)
}
