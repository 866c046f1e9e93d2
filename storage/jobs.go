package storage

import (
	"context"
	"encoding/json"
	"time"

	"floatchat/internal/jobs"
)

func (t *transaction) jobsWhere(ctx context.Context, condition string, args ...any) (all []jobs.Job, err error) {
	var encoded []byte
	err = t.query(ctx, "SELECT job_json FROM jobs WHERE "+condition+" ORDER BY created, id", args, []any{&encoded}, func() error {
		all = append(all, jobs.Job{})
		return json.Unmarshal(encoded, &all[len(all)-1])
	})
	return all, err
}

// Jobs implements jobs.Store.
func (s *Store) Jobs(ctx context.Context) (all []jobs.Job, err error) {
	err = s.read(ctx, func(tx *transaction) (err error) {
		all, err = tx.jobsWhere(ctx, "true")
		return err
	})
	return all, err
}

// CurrentJobs implements jobs.Cluster.
func (s *Store) CurrentJobs(ctx context.Context, after time.Time, ids []string) (current []jobs.Job, err error) {
	err = s.read(ctx, func(tx *transaction) (err error) {
		current, err = tx.jobsWhere(ctx, "NOT ended OR created > $1 OR "+tx.dialect.among("id", "$2"), after.UTC(), append([]string{""}, ids...))
		return err
	})
	return current, err
}

// PutJob implements jobs.Store.
func (s *Store) PutJob(ctx context.Context, job jobs.Job, outdated []string) error {
	return s.write(ctx, func(tx *transaction) error { return tx.putJob(ctx, job, outdated) })
}

// DecideJob implements jobs.Cluster.
func (s *Store) DecideJob(ctx context.Context, id string, decide func([]jobs.Job) (*jobs.Job, []string, error)) error {
	return s.write(ctx, func(tx *transaction) error {
		found, err := tx.jobsWhere(ctx, "$1 IN (id, '')", id)
		if err != nil {
			return err
		}
		job, outdated, err := decide(found)
		if job == nil || err != nil {
			return err
		}
		return tx.putJob(ctx, *job, outdated)
	})
}

func (t *transaction) putJob(ctx context.Context, job jobs.Job, outdated []string) error {
	encoded, err := json.Marshal(job)
	if err != nil {
		return err
	}
	if err := t.exec(ctx, "DELETE FROM jobs WHERE "+t.dialect.among("id", "$1"), append([]string{job.ID}, outdated...)); err != nil {
		return err
	}
	return t.exec(ctx, "INSERT INTO jobs VALUES ($1, $2, $3, $4, $5)", job.Owner, job.ID, job.CreatedAt, job.State.Ended(), validText(string(encoded)))
}
