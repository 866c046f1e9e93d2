package storage

import (
	"context"
	"encoding/json"

	"floatchat/internal/jobs"
)

// Jobs implements jobs.Store.
func (s *Store) Jobs(ctx context.Context) (all []jobs.Job, err error) {
	var encoded []byte
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, "SELECT job_json FROM jobs ORDER BY created, id", nil, []any{&encoded}, func() error {
			all = append(all, jobs.Job{})
			return json.Unmarshal(encoded, &all[len(all)-1])
		})
	})
	return all, err
}

// PutJob implements jobs.Store.
func (s *Store) PutJob(ctx context.Context, job jobs.Job, outdated []string) error {
	encoded, err := json.Marshal(job)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.exec(ctx, "DELETE FROM jobs WHERE "+tx.dialect.among("id", "$1"), append([]string{job.ID}, outdated...)); err != nil {
			return err
		}
		return tx.exec(ctx, "INSERT INTO jobs VALUES ($1, $2, $3, $4, $5)", job.Owner, job.ID, job.CreatedAt, job.State.Ended(), validText(string(encoded)))
	})
}
