// Package work holds the workers of FloatChat's jobs, and the operations that start them.
package work

import (
	"context"
	"log/slog"
	"sync"

	"floatchat/internal/datasync"
	"floatchat/internal/download"
	"floatchat/internal/embedding"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/knowledge"
	"floatchat/internal/lake"
)

// Store is the part of storage that jobs use.
type Store interface {
	jobs.Store
	ingest.Store
	// Rebuild derives every profile's values again, committing as it goes.
	Rebuild(ctx context.Context, report func(done, total int)) error
	// CanSnapshot refuses a store that has no Trino.
	CanSnapshot() error
	TakeSnapshot(ctx context.Context, location string, open func(string) (lake.Lake, error), report func(done, total int)) (*lake.Snapshot, error)
}

// Syncer keeps selections current. A run that is stopped is taken up by making it again.
type Syncer interface {
	// Pin checks a request without the network, and names its source.
	Pin(ctx context.Context, request datasync.Request) (datasync.Request, error)
	Run(ctx context.Context, request datasync.Request, report func(datasync.Progress)) (datasync.Report, error)
	Selections(ctx context.Context) ([]datasync.Remembered, error)
	Remove(ctx context.Context, id string, keepData bool) (profiles int, err error)
}

// Parts is what the workers draw on.
type Parts struct {
	Dir   string
	Store Store
	// Cluster is nil for an embedded store.
	Cluster jobs.Cluster
	Syncer  Syncer
	Sources Sources
	Answers download.Answers
	// Knowledge and Embeddings are for the jobs of the sentence model.
	Knowledge  *knowledge.Base
	Embeddings *embedding.Holder
	Log        *slog.Logger
	// Getenv gives the keys of an object store.
	Getenv func(string) string
	// ExportSpace replaces DefaultExportSpace, unless it is zero.
	ExportSpace Space
}

// Service is a data folder's jobs. It is safe for concurrent use.
type Service struct {
	jobs.Runner
	parts   Parts
	workers jobs.Workers
	// schedules holds the interval of each server that asks for refreshes.
	schedules sync.Map
}

// New returns a service that has started nothing.
func New(parts Parts) *Service {
	s := &Service{parts: parts}
	export := jobs.NewWorker("export", admitExport, s.export)
	export.Keep, export.Width = exportLife, 3
	s.workers = jobs.Workers{
		jobs.Sync:     jobs.NewWorker("selections", s.admitSync, s.syncWork(false)),
		jobs.Remove:   jobs.NewWorker("selections", s.admitRemoval, s.remove),
		jobs.Estimate: jobs.NewWorker("estimate", s.admitSync, s.syncWork(true)),
		jobs.Upload:   jobs.NewWorker("upload", admitUpload, s.load),
		jobs.Rebuild:  jobs.NewWorker("rebuild", func(context.Context, *struct{}) (string, error) { return "Derived values", nil }, s.rebuild),
		jobs.Pull:     jobs.NewWorker("model", s.admitPull, s.pull),
		jobs.Embed:    jobs.NewWorker("model", s.admitEmbed, s.embed),
		jobs.Simulate: jobs.NewWorker("upload", admitSimulation, s.simulate),
		jobs.Snapshot: jobs.NewWorker("snapshot", s.admitSnapshot, s.snapshot),
		jobs.Export:   export,
	}
	if parts.Cluster != nil {
		s.Runner = jobs.NewShared(parts.Cluster, parts.Dir, s.workers, parts.Log)
	} else {
		s.Runner = jobs.NewQueue(parts.Store, parts.Dir, s.workers, parts.Log)
	}
	return s
}

func (s *Service) start(ctx context.Context, kind jobs.Kind, args any) (jobs.Job, error) {
	request, err := jobs.NewRequest(kind, args)
	if err != nil {
		return jobs.Job{}, err
	}
	return s.Submit(ctx, request)
}

// StartRebuild starts a job that derives every profile's values again.
func (s *Service) StartRebuild(ctx context.Context) (jobs.Job, error) {
	return s.start(ctx, jobs.Rebuild, struct{}{})
}

func (s *Service) rebuild(ctx context.Context, task *jobs.Task, _ struct{}) (*struct{}, error) {
	return nil, s.parts.Store.Rebuild(ctx, func(done, total int) {
		task.Report(jobs.Progress{Stage: "Deriving values", Done: done, Total: total, Unit: "profiles"})
	})
}
