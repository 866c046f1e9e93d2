package main

import (
	"context"
	"log/slog"

	"floatchat/internal/backup"
	"floatchat/internal/config"
	"floatchat/internal/embedding"
	"floatchat/internal/health"
	"floatchat/internal/host"
	"floatchat/internal/jobs"
	"floatchat/storage"
)

func openStore(ctx context.Context, settings *config.Config, _ *health.Board, _ *slog.Logger) (*storage.Store, error) {
	return storage.Open(ctx, settings.Get(config.Data))
}

func backupOf(dir string) backup.Folder {
	return backup.Folder{Dir: dir, Database: storage.FileName, Transient: []string{host.FolderName, jobs.FolderName, cacheFolder, embedding.FolderName}}
}

// restore opens the backup's store before it is put in place, which brings an older one up to date and refuses a newer one.
func restore(ctx context.Context, dir, archive string) (backup.Restored, error) {
	return backupOf(dir).Restore(ctx, archive, func(ctx context.Context, unpacked string) error {
		store, err := storage.Open(ctx, unpacked)
		if err != nil {
			return err
		}
		return store.Close()
	})
}
