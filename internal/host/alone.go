package host

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"floatchat/internal/fault"
)

// passingTime is how long Alone waits, which is enough for a command that is only answering a question.
const passingTime = 2 * time.Second

// Alone runs use while no process has the folder's store open. Commands that start meanwhile wait for it.
func Alone(ctx context.Context, dir string, use func() error) error {
	f, err := Join(dir, nil)
	if err != nil {
		return err
	}
	patience, cancel := context.WithTimeout(ctx, passingTime)
	defer cancel()
	switch free, err := f.lock.TryLockContext(patience, pollInterval); {
	case free:
		return errors.Join(use(), f.lock.Unlock())
	case ctx.Err() != nil:
		return ctx.Err()
	case patience.Err() == nil:
		return unusable(dir, err)
	}
	return fault.New(fault.ServerUnavailable, "Another FloatChat process has the store in %s open, and this command needs it alone.", filepath.Dir(f.run)).
		Suggest("Stop floatchat serve and any other command on this folder, or name another folder with --data.")
}
