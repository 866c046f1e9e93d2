package cli

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"floatchat/internal/fault"
)

// writeWhole puts a file in place only once all of it is written, so that a failure leaves what was there.
func writeWhole(path string, write func(io.Writer) error) error {
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	old, absent := os.Stat(target)
	if absent == nil && !old.Mode().IsRegular() {
		return fault.Invalid("%s is not an ordinary file, so it is not replaced.", path)
	}
	draft := filepath.Join(filepath.Dir(target), ".floatchat-"+rand.Text()[:12]+".part")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // The user's umask decides, as for any output.
	if err == nil {
		defer os.Remove(draft)
		defer file.Close()
		if absent == nil {
			_ = file.Chmod(old.Mode().Perm()) // Some file systems have no modes.
		}
		err = write(file)
	}
	if err == nil {
		err = errors.Join(file.Sync(), file.Close())
	}
	if err == nil {
		err = os.Rename(draft, target)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == draft {
		return fault.New(fault.ServerUnavailable, "%s cannot be written: %v.", path, failure.Err)
	}
	return err
}
