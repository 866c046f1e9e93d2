package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/peterh/liner"

	"floatchat/internal/fault"
	"floatchat/internal/sheet"
)

// lineReader gives io.EOF after its last line.
type lineReader interface {
	Read() (string, error)
	Close()
}

// next gives up on a reader that is waiting when ctx ends.
func next(ctx context.Context, lines lineReader) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = lines.Read()
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

type piped struct{ *bufio.Scanner }

func pipedLines(input io.Reader) piped { return piped{bufio.NewScanner(sheet.Text(input))} }

func (p piped) Read() (string, error) {
	if p.Scan() {
		return p.Text(), nil
	} else if errors.Is(p.Err(), bufio.ErrTooLong) {
		return "", fault.Invalid("A line is longer than the limit of %d KiB.", bufio.MaxScanTokenSize>>10)
	}
	return "", cmp.Or(p.Err(), io.EOF)
}

func (piped) Close() {}

// typed edits lines in a terminal. Each is added to the history's file at once, so that two prompts lose none of each other's.
type typed struct {
	editor  *liner.State
	history string
	out     io.Writer
}

func (s *invocation) typedLines(complete liner.Completer) typed {
	t := typed{liner.NewLiner(), filepath.Join(cmp.Or(s.Getenv("XDG_STATE_HOME"), xdg.StateHome), "floatchat", "history"), s.Stdout}
	t.editor.SetCtrlCAborts(true)
	t.editor.SetCompleter(complete)
	// A history that cannot be read or kept is no reason to stop.
	_ = os.MkdirAll(filepath.Dir(t.history), 0o700)
	earlier, _ := os.ReadFile(t.history)
	if count, _ := t.editor.ReadHistory(bytes.NewReader(earlier)); count > 2*liner.HistoryLimit {
		_ = writeWhole(t.history, func(w io.Writer) error {
			_, err := t.editor.WriteHistory(w)
			return err
		})
	}
	return t
}

func (t typed) Read() (string, error) {
	line, err := t.editor.Prompt("ocean> ")
	switch {
	case errors.Is(err, liner.ErrPromptAborted):
		return "", nil
	case err != nil:
		fmt.Fprintln(t.out)
	case strings.TrimSpace(line) != "" && !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "/model"): // A key might be pasted there.
		t.editor.AppendHistory(line)
		if file, err := os.OpenFile(t.history, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
			fmt.Fprintln(file, line)
			_ = file.Close()
		}
	}
	return line, err
}

func (t typed) Close() { _ = t.editor.Close() }
