package graph_test

import (
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/browse"
)

type page struct {
	TotalCount int
	Edges      []struct {
		Cursor string
		Node   json.RawMessage
	}
	PageInfo struct {
		HasNextPage, HasPreviousPage bool
		EndCursor                    *string
	}
}

// list is a connection: the root field's text with PAGE for the page's arguments, or one nested in it, and its nodes' fields.
type list struct{ parent, field, node string }

func (a *api) page(l list, first int, after *string) page {
	a.Helper()
	selection := "page: " + strings.Replace(l.field, "PAGE", "first: $first, after: $after", 1) +
		" { totalCount edges { cursor node { " + l.node + " } } pageInfo { hasNextPage hasPreviousPage endCursor } }"
	if l.parent != "" {
		selection = "parent: " + l.parent + " { " + selection + " }"
	}
	var got struct {
		Page   page
		Parent *struct{ Page page }
	}
	a.get("query($first: Int!, $after: String) { "+selection+" }", vars{"first": first, "after": after}, &got)
	if got.Parent != nil {
		return got.Parent.Page
	}
	return got.Page
}

func (p page) nodes() []string {
	var nodes []string
	for _, edge := range p.Edges {
		nodes = append(nodes, string(edge.Node))
	}
	return nodes
}

func TestPagesLoseAndRepeatNothing(t *testing.T) {
	a := serve(t, append(mixedFleet()[1:], fleet(6, 3)...))
	for l, total := range map[list]int{
		{"", "floats(PAGE)", "id"}:                                                                        8,
		{"", "floats(PAGE, filter: {months: 3})", "id"}:                                                   7,
		{"", "profiles(PAGE)", "id"}:                                                                      21,
		{`float(wmo: "2900001")`, "profiles(PAGE)", "id"}:                                                 4,
		{"", "measurements(PAGE)", "variable pressure profile { id }"}:                                    63,
		{`profile(id: "2900001_001")`, "measurements(PAGE, filter: {quality: ALL})", "variable pressure"}: 5,
	} {
		whole := a.page(l, 100, nil)
		if len(whole.Edges) != total || whole.PageInfo.HasNextPage {
			t.Fatalf("%v: want %d items, got %d", l, total, len(whole.Edges))
		}
		for _, first := range []int{3, total - 1, total} {
			var walked []string
			var after *string
			for more := true; more; {
				p := a.page(l, first, after)
				if p.TotalCount != total || len(p.Edges) == 0 || p.PageInfo.HasPreviousPage != (after != nil) {
					t.Fatalf("%v by %d: wrong page %+v", l, first, p)
				}
				walked, after, more = append(walked, p.nodes()...), p.PageInfo.EndCursor, p.PageInfo.HasNextPage
			}
			if !slices.Equal(walked, whole.nodes()) {
				t.Errorf("%v by %d: want %v, got %v", l, first, whole.nodes(), walked)
			}
		}
		if rest := a.page(l, 100, &whole.Edges[1].Cursor); !slices.Equal(rest.nodes(), whole.nodes()[2:]) {
			t.Errorf("%v: an edge's cursor leads to %v", l, rest.nodes())
		}
	}
}

func TestAnIngestBetweenPagesShiftsNothing(t *testing.T) {
	a := serve(t, fleet(2, 2))
	profiles := list{"", "profiles(PAGE)", "id"}
	first := a.page(profiles, 2, nil)
	a.load(fileOf("1000001", ascent("1000001", 1)))
	got := a.page(profiles, 2, first.PageInfo.EndCursor).nodes()
	if want := []string{`{"id":"1900002_001"}`, `{"id":"1900002_002"}`}; !slices.Equal(got, want) {
		t.Errorf("want %v, got %v", want, got)
	}
}

func TestASparseSearchStopsAndGoesOn(t *testing.T) {
	files := fleet(1, browse.MaxScan+1)
	files[0].Copies[browse.MaxScan].Levels.Channels[0].Raw[2] = 1500
	a := serve(t, files)
	const search = `query($after: String) { measurements(filter: {depth: {min: 1000}}, after: $after) {
		edges { node { pressure } } pageInfo { hasNextPage endCursor } } }`
	var first, second struct{ Measurements page }
	a.get(search, nil, &first)
	if p := first.Measurements; len(p.Edges) != 0 || !p.PageInfo.HasNextPage {
		t.Fatalf("want an empty page with a next one, got %+v", p)
	}
	a.get(search, vars{"after": first.Measurements.PageInfo.EndCursor}, &second)
	if p := second.Measurements; !slices.Equal(p.nodes(), []string{`{"pressure":1500}`}) || p.PageInfo.HasNextPage {
		t.Errorf("want the one deep value, got %+v", p)
	}

	r := a.post(`{ measurements(first: 1) { totalCount nodes { value } } }`, nil)
	a.refused(r, "INVALID_INPUT", "at most 5000 profiles")
	if want := `{"measurements":{"totalCount":null,"nodes":[{"value":28}]}}`; string(r.Data) != want {
		t.Errorf("want %s, got %s", want, r.Data)
	}
}

// countedSnapshot counts the SQL statements that a snapshot ran.
type countedSnapshot struct {
	browse.Snapshot
	statements *atomic.Int64
}

func (c countedSnapshot) Close() error {
	c.statements.Add(int64(len(c.Snapshot.(interface{ Statements() []answer.Statement }).Statements())))
	return c.Snapshot.Close()
}

func TestStorageCallsDoNotGrowWithTheRows(t *testing.T) {
	var snapshots, statements atomic.Int64
	a := serve(t, fleet(100, 5), through(func(s browse.Snapshot) browse.Snapshot {
		snapshots.Add(1)
		return countedSnapshot{s, &statements}
	}))
	calls := func(floats int) [2]int64 {
		var got struct {
			Floats struct {
				Nodes []struct {
					WMO      string
					Profiles struct {
						Nodes []struct {
							ID           string
							Float        struct{ WMO string }
							Measurements struct {
								Nodes []struct{ Profile struct{ ID string } }
							}
						}
					}
				}
			}
		}
		a.get(`query($floats: Int!) { floats(first: $floats) { nodes { wmo profiles { totalCount nodes { id float { wmo }
			measurements { totalCount nodes { depth value profile { id } } } } } } } }`, vars{"floats": floats}, &got)
		measurements := 0
		for _, float := range got.Floats.Nodes {
			for _, profile := range float.Profiles.Nodes {
				for _, m := range profile.Measurements.Nodes {
					if profile.Float.WMO == float.WMO && strings.HasPrefix(profile.ID, float.WMO) && m.Profile.ID == profile.ID {
						measurements++
					}
				}
			}
		}
		if measurements != floats*5*3 {
			t.Errorf("want %d measurements under their own parents, got %d", floats*5*3, measurements)
		}
		return [2]int64{snapshots.Swap(0), statements.Swap(0)}
	}
	// One snapshot each for the floats, their profiles, the profiles' floats and the measurements.
	if one, hundred := calls(1), calls(100); one != hundred || hundred[0] != 4 || hundred[1] < 4 {
		t.Errorf("snapshots and statements: %v for one float, and %v for a hundred", one, hundred)
	}
}
