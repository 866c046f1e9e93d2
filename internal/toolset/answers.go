package toolset

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/intent"
	"floatchat/internal/takeaway"
	"floatchat/internal/tool"
)

// fromIntent defines a tool whose arguments say an Intent.
func fromIntent[In any](s set, group tool.Group, a about, build func(In) (intent.Intent, paging)) *tool.Tool {
	return define(s, group, a, func(ctx context.Context, arguments In) (*report, error) {
		in, p := build(arguments)
		return s.report(ctx, assistant.Request{Intent: &in}, p)
	})
}

// report answers a request with a page of its table. A cursor holds the Intent that was run and its clock,
// so a later page neither reads the words again nor adds a turn to a conversation.
func (s set) report(ctx context.Context, request assistant.Request, p paging) (*report, error) {
	size, err := p.size()
	if err != nil {
		return nil, err
	}
	if p.Cursor != "" {
		return s.laterPage(ctx, p.Cursor, size)
	}
	request.Now = assistant.Clock(ctx, request.Now)
	a, err := s.Assistant.Answer(ctx, request, nil)
	if err != nil {
		return nil, err
	}
	r := reportOf(ctx, a)
	if t := a.Table; t != nil && a.Status != answer.NoData {
		r.Table = newTable(columnsOf(t.Columns), t.Rows[:min(size, len(t.Rows))], &t.TotalRows)
		if a.Status == answer.Answered {
			r.goOnFrom(len(r.Table.Rows), takeaway.NewToken(*a.Intent, request.Now))
		}
	}
	return r, nil
}

func (r *report) goOnFrom(offset int, token takeaway.Token) {
	if position := cursorAt(offset, *r.Table.TotalRows); position != "" {
		r.NextCursor = position + "." + string(token)
	}
}

func (s set) laterPage(ctx context.Context, cursor string, size int) (*report, error) {
	position, token, _ := strings.Cut(cursor, ".")
	first, _, _ := strings.Cut(position, "-")
	offset, badOffset := strconv.Atoi(first)
	in, now, err := takeaway.Token(token).Open()
	if err != nil || badOffset != nil {
		return nil, errCursor()
	}
	rows := &window{skip: offset, size: size}
	a, err := s.Assistant.Answer(ctx, assistant.Request{Intent: &in, Now: now, DeadlineSeconds: new(assistant.DefaultDeadline.Seconds())}, rows)
	if err == nil {
		_, err = offsetOf(position, rows.total)
	}
	if err != nil {
		return nil, err
	}
	r := &report{Status: a.Status, Text: a.Text, Simulated: a.Simulated, Table: newTable(columnsOf(rows.columns), rows.kept, &rows.total)}
	r.goOnFrom(offset+len(r.Table.Rows), takeaway.Token(token))
	return r, nil
}

// window is a sink that keeps one page of a table of any length.
type window struct {
	skip, size, total int
	columns           []answer.Column
	kept              [][]any
}

func (w *window) Columns(columns []answer.Column, _ bool) error {
	w.columns = columns
	return nil
}

func (w *window) Row(cells []any) error {
	if w.total++; w.total > w.skip && len(w.kept) < w.size {
		w.kept = append(w.kept, slices.Clone(cells))
	}
	return nil
}
