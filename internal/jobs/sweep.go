package jobs

import (
	"os"
	"path/filepath"
	"time"
)

const (
	sweepInterval = 10 * time.Minute
	// orphanAge is when a folder without a job is taken to be an upload that was cut off, and not one still arriving.
	orphanAge = 24 * time.Hour
)

// Expiry returns when a completed job's folder is removed.
func (q *Queue) Expiry(job Job) time.Time { return job.FinishedAt.Add(q.workers[job.Kind].Keep) }

func (q *Queue) keeps(job Job) bool {
	return !job.State.Ended() || job.State == Completed && time.Now().Before(q.Expiry(job))
}

// sweep removes the folders that no job needs any more.
func (q *Queue) sweep() {
	folders, _ := os.ReadDir(filepath.Join(q.dataDir, FolderName))
	for _, folder := range folders {
		var needed bool
		if owners := q.where(func(job *Job) bool { return job.ID == folder.Name() }); len(owners) > 0 {
			needed = q.keeps(q.snapshot(owners[0]))
		} else if info, err := folder.Info(); err == nil {
			needed = time.Since(info.ModTime()) < orphanAge
		}
		if !needed {
			_ = os.RemoveAll(Folder(q.dataDir, folder.Name()))
		}
	}
}
