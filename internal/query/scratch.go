package query

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"floatchat/internal/argo"
)

// Scratch is a table of values that were computed in Go. Storage loads it when a statement needs it,
// so it can outlive a Snapshot and be shared. It must not be added to once it has been used.
type Scratch struct {
	Table    string
	Measures []Measure
	// Passing, when set, are tests that a profile had to pass to get a row.
	Passing []Test
	// Patch is set when the rows are only the Gappy profiles, and SQL gives the others' layer means.
	Patch bool
	*Rows
}

// Rows holds, for each ID in turn, a value for each measure. NaN is no value.
type Rows struct {
	IDs    []argo.ID
	Values []float32
}

// tablePrefix starts each table's name. The number after it is unique only within a process.
const tablePrefix = "computed_"

var scratches atomic.Int64

func newTable() string { return tablePrefix + strconv.FormatInt(scratches.Add(1), 10) }

// Arrive renames a table that comes from another process.
func (s *Scratch) Arrive() {
	if s.Table != "" {
		s.Table = newTable()
	}
}

// NamesScratch reports whether a text may name a table, and so mean something else in another process.
func NamesScratch(text string) bool { return strings.Contains(text, tablePrefix) }

// NewScratch returns an empty table for measures. With none, it is a set of profiles.
func NewScratch(measures ...Measure) Scratch {
	return Scratch{Table: newTable(), Measures: measures, Rows: &Rows{}}
}

// Add adds a profile's values.
func (r *Rows) Add(id argo.ID, values []float32) {
	r.IDs, r.Values = append(r.IDs, id), append(r.Values, values...)
}

// Fork returns a new table that starts with the same rows.
func (s Scratch) Fork() Scratch {
	s.Table, s.Rows = newTable(), &Rows{slices.Clip(s.IDs), slices.Clip(s.Values)}
	return s
}

// Bytes returns the memory that the rows take. Nil rows take none.
func (r *Rows) Bytes() int {
	if r == nil {
		return 0
	}
	return 8*cap(r.IDs) + 4*cap(r.Values)
}

// Source returns the computed table that has a measure for all of the sample's profiles, with the measure's index in it, or -1.
func (s Sample) Source(m Measure) (Scratch, int) {
	for _, scratch := range s.Computed {
		narrower := slices.ContainsFunc(scratch.Passing, func(t Test) bool { return !slices.Contains(s.Tests, t) })
		if i := slices.Index(scratch.Measures, m); i >= 0 && !narrower {
			return scratch, i
		}
	}
	return Scratch{}, -1
}
