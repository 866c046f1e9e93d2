package graph_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/browse"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

// faultySnapshot goes wrong when levels are read.
type faultySnapshot struct {
	browse.Snapshot
	panics bool
}

func (f faultySnapshot) Profiles(ctx context.Context, _ []argo.ID) ([]argo.Profile, error) {
	if f.panics {
		panic("secret_table is broken")
	}
	// The real driver words this error.
	selection := query.Selection{Regions: map[string]query.Region{"": {Members: query.Scratch{Table: "secret_table.rows", Rows: &query.Rows{}}}}}
	selection.Intent.Places = append(selection.Intent.Places, intent.Place{})
	_, err := f.CountProfiles(ctx, selection)
	return nil, err
}

func TestCausesReachTheLogAlone(t *testing.T) {
	for _, panics := range []bool{false, true} {
		a := serve(t, fleet(30, 1), through(func(s browse.Snapshot) browse.Snapshot { return faultySnapshot{s, panics} }))
		const failing = `{ profiles(first: 30) { nodes { measurements { totalCount } } } }`
		byPost := a.send(http.MethodPost, "", a.encode(vars{"query": failing}))
		for _, r := range []reply{byPost, a.stream(failing, nil)[0], a.dial().run(failing, nil)[0]} {
			a.refused(r, "INTERNAL_ERROR", "Its log has the details")
			if strings.Contains(r.body, "secret_table") || strings.Contains(r.body, "goroutine") || len(r.Errors) > 20 {
				t.Errorf("the response gives too much away: %.500s", r.body)
			}
			if lines := strings.Count(a.log.String(), r.Errors[0].Extensions.RequestID); lines != 1 {
				t.Errorf("want one line in the log for the request, got %d", lines)
			}
		}
		if !strings.Contains(a.log.String(), "secret_table") {
			t.Errorf("the log lacks the cause: %s", a.log)
		}
		if id := byPost.header.Get("X-Request-Id"); id != byPost.Errors[0].Extensions.RequestID {
			t.Errorf("X-Request-Id is %q, unlike the error's", id)
		}
	}
}
