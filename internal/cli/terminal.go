package cli

import (
	"fmt"
	"os"

	"github.com/mattn/go-runewidth"
	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"
)

const plainWidth = 80

// widthOf returns a terminal's columns, or 0 for any other stream.
func widthOf(stream any) int {
	if out, ok := stream.(*output); ok {
		stream = out.Writer
	}
	file, isFile := stream.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, _ := term.GetSize(int(file.Fd())); width > 0 {
		return width
	}
	return plainWidth
}

func isTerminal(stream any) bool { return widthOf(stream) > 0 }

// takesEscapes reports whether a stream can move its cursor.
func (s *invocation) takesEscapes(stream any) bool {
	return isTerminal(stream) && s.Getenv("TERM") != "dumb"
}

// The styles, as SGR parameters.
const (
	faint = "2"
	cyan  = "36"
)

func (s *invocation) styled(stream any, style, text string) string {
	if !s.takesEscapes(stream) || s.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// showStage replaces the line that says what a run is doing. An empty stage clears it.
func (s *invocation) showStage(stage string) {
	if !s.takesEscapes(s.Stderr) {
		return
	}
	fmt.Fprint(s.Stderr, "\r\x1b[K")
	if stage != "" {
		fmt.Fprint(s.Stderr, s.styled(s.Stderr, faint, runewidth.Truncate(printable(stage), widthOf(s.Stderr)-1, "…")))
	}
}

// ownLine writes to standard error, over the stage or the progress bar that is showing.
type ownLine struct{ *invocation }

func (o ownLine) Write(line []byte) (int, error) {
	o.showStage("")
	return o.Stderr.Write(line)
}

// wrapped breaks prose between its words, for a terminal alone.
func wrapped(stream any, text string) string {
	if width := widthOf(stream); width > 0 {
		return wordwrap.WrapString(text, uint(width))
	}
	return text
}
