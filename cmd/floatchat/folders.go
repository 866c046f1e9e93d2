package main

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"floatchat/internal/config"
	"floatchat/internal/health"
)

// markName is the entry of a data folder by which replicas tell whether they have the same one.
const markName = "mark"

// watchFolders returns what a server runs to learn whether the other replicas have its data folder.
func (s *services) watchFolders() func(context.Context) {
	const interval, warning = 20 * time.Second, "The replicas have different data folders, so uploads and exports fail when another one takes them."
	if s.settings.Get(config.Database) == "" {
		return func(context.Context) {}
	}
	var split atomic.Bool
	s.health.Add("shared folder", func(context.Context) (health.State, string) {
		if split.Load() {
			return health.Down, warning
		}
		return health.On, ""
	})
	return func(ctx context.Context) {
		path := filepath.Join(s.settings.Get(config.Data), markName)
		for ticks := time.Tick(interval); ctx.Err() == nil; {
			if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
				_, _ = file.WriteString(rand.Text())
				_ = file.Close()
			}
			if mark, _ := os.ReadFile(path); len(mark) > 0 {
				if folders, err := s.store.NoteFolder(ctx, string(mark), 3*interval); err == nil && !split.Swap(folders > 1) && folders > 1 {
					s.log.ErrorContext(ctx, warning)
				}
			}
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	}
}
