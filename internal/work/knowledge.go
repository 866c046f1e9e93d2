package work

import (
	"context"

	"floatchat/internal/embedding"
	"floatchat/internal/fault"
	"floatchat/internal/jobs"
)

// StartPull starts a job that fetches the sentence model, and embeds the documents with it.
func (s *Service) StartPull(ctx context.Context) (jobs.Job, error) {
	return s.start(ctx, jobs.Pull, struct{}{})
}

// StartEmbed starts a job that embeds what the sentence model has not yet read of the documents.
func (s *Service) StartEmbed(ctx context.Context) (jobs.Job, error) {
	return s.start(ctx, jobs.Embed, struct{}{})
}

func (s *Service) admitPull(context.Context, *struct{}) (string, error) {
	return "The model " + s.parts.Embeddings.Status().Model, s.parts.Embeddings.CheckPull()
}

func (s *Service) pull(ctx context.Context, task *jobs.Task, none struct{}) (*struct{}, error) {
	const stage, megabyte = "Fetching the model", 1_000_000
	task.Report(jobs.Progress{Stage: stage})
	err := s.parts.Embeddings.Pull(ctx, func(p embedding.Progress) {
		task.Report(jobs.Progress{Stage: stage, Done: int(p.Done / megabyte), Total: int(p.Total / megabyte), Unit: "megabytes"})
	})
	if err != nil {
		return nil, err
	}
	return s.embed(ctx, task, none)
}

func (s *Service) admitEmbed(context.Context, *struct{}) (string, error) {
	if status := s.parts.Embeddings.Status(); !status.Available {
		return "", fault.Invalid("%s", status.Note)
	}
	return "Documents", nil
}

func (s *Service) embed(ctx context.Context, task *jobs.Task, _ struct{}) (*struct{}, error) {
	report := func(done, total int) {
		task.Report(jobs.Progress{Stage: "Embedding the documents", Done: done, Total: total, Unit: "texts"})
	}
	report(0, 0)
	_, err := s.parts.Knowledge.Embed(ctx, report)
	return nil, err
}
