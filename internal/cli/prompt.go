package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/control"
	"floatchat/internal/llm"
	"floatchat/internal/sketch"
)

// prompt is a conversation in a terminal, or on lines that are piped in.
type prompt struct {
	*invocation
	lines        lineReader
	now          time.Time
	conversation string
	model        llm.Choice
	// unclear is the last question, while its interpretations wait for a number.
	unclear string
	failed  bool
}

// These end the use of one client.
var (
	errLeaving = errors.New("leaving")
	errMoved   = errors.New("moved to another server")
)

func (s *invocation) converse(ctx context.Context, now time.Time) error {
	p := &prompt{invocation: s, now: now, lines: pipedLines(s.Stdin)}
	p.startConversation()
	typed := isTerminal(s.Stdin) && isTerminal(s.Stdout)
	if typed {
		fmt.Fprintln(s.Stdout, "FloatChat", s.Version+". Ask about the ocean. Tab completes, /help lists the commands, and Ctrl-D leaves.")
		// From here on, Ctrl-C stops a question and not the program.
		signal.Reset(os.Interrupt)
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
		p.lines = s.typedLines(func(line string) []string { return p.complete(ctx, line) })
	}
	defer p.lines.Close()
	err := errMoved
	for errors.Is(err, errMoved) {
		s.client = nil
		err = s.withClient(ctx, func(client control.Client) error {
			s.client = &client
			return p.serve(ctx)
		})
	}
	if !errors.Is(err, errLeaving) {
		return err
	} else if p.failed && !typed {
		return errReported
	}
	return nil
}

func (p *prompt) startConversation() {
	p.conversation, p.unclear = "terminal-"+strings.ToLower(rand.Text()[:8]), ""
}

func (p *prompt) serve(ctx context.Context) error {
	for {
		line, err := next(ctx, p.lines)
		if errors.Is(err, io.EOF) {
			return errLeaving
		} else if err != nil {
			return err
		} else if line = strings.TrimSpace(line); line == "" {
			continue
		}
		within, stop := signal.NotifyContext(ctx, os.Interrupt)
		err = p.perform(within, line)
		stopped := within.Err() != nil
		stop()
		switch {
		case errors.Is(err, errLeaving), errors.Is(err, errMoved):
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && stopped:
			fmt.Fprintln(p.Stderr, "Stopped.")
		case err != nil:
			p.failed = true
			p.exit(nil, err)
		}
		if _, err := fmt.Fprintln(p.Stdout); err != nil {
			return err
		}
	}
}

func (p *prompt) perform(ctx context.Context, line string) error {
	if strings.HasPrefix(line, "/") {
		return p.command(ctx, line)
	}
	request := assistant.Request{Question: line, ConversationID: p.conversation}
	if number, err := strconv.Atoi(line); err == nil && p.unclear != "" && len(line) == 1 {
		request.Question, request.Pick = p.unclear, number
	}
	a, err := p.ask(ctx, request)
	if err != nil {
		return err
	}
	if p.unclear = ""; len(a.Interpretations) > 0 {
		p.unclear = request.Question
	}
	m := manner{forMore: "floatchat ask --format csv gives them all", toPick: "type its number"}
	if drawn := sketch.Of(a.Charts, widthOf(p.Stdout)); drawn != "" {
		var safe strings.Builder
		printLines(&safe, "", drawn)
		m.sketch = p.styled(p.Stdout, cyan, safe.String())
	}
	printAnswer(p.Stdout, a, m)
	return nil
}

func (p *prompt) ask(ctx context.Context, request assistant.Request) (a *answer.Answer, err error) {
	if request.Model, err = p.modelChoice(p.model); err != nil {
		return nil, err
	}
	request.Now = cmp.Or(p.now, time.Now())
	p.showStage("Reading…")
	defer p.showStage("")
	encoded, err := p.client.AskInStages(ctx, request, p.showStage)
	if err != nil {
		return nil, err
	}
	return a, json.Unmarshal(encoded, &a)
}
