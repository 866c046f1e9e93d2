package jobs

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	sweepInterval = 10 * time.Minute
	// orphanAge is when a folder without a job is taken to be an upload that was cut off, and not one still arriving.
	orphanAge = 24 * time.Hour
)

// Expiry returns when a completed job's folder is removed.
func (w Workers) Expiry(job Job) time.Time { return job.FinishedAt.Add(w[job.Kind].Keep) }

func (w Workers) keeps(job Job) bool {
	return !job.State.Ended() || job.State == Completed && time.Now().Before(w.Expiry(job))
}

// sweep removes the folders that none of all the jobs needs any more. That of a job which is newer than the list stays.
func (w Workers) sweep(dataDir string, all []Job) {
	folders, _ := os.ReadDir(filepath.Join(dataDir, FolderName))
	for _, folder := range folders {
		var needed bool
		if i := slices.IndexFunc(all, func(job Job) bool { return job.ID == folder.Name() }); i >= 0 {
			needed = w.keeps(all[i])
		} else if info, err := folder.Info(); err == nil {
			needed = time.Since(info.ModTime()) < orphanAge
		}
		if !needed {
			_ = os.RemoveAll(Folder(dataDir, folder.Name()))
		}
	}
}
