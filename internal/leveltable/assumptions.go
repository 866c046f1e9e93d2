package leveltable

import (
	"maps"
	"math"
	"slices"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/phrase"
)

type nameSet []string

func (s *nameSet) add(name string) {
	if !slices.Contains(*s, name) {
		*s = append(*s, name)
	}
}

func (s nameSet) String() string { return strings.Join(slices.Sorted(slices.Values(s)), ", ") }

// assumptions gathers, by name, what a table left unsaid that its values needed.
type assumptions struct {
	// adjusted are the parameters that were taken to be in mode A, and rawOnly those with no means to tell.
	adjusted, rawOnly nameSet
	// lacking are the columns that a mode says to read, and unread the sensors in rows of core files.
	lacking, unread nameSet
}

func (a *assumptions) inferred(p parameter, mode argo.Mode) {
	if mode == argo.Adjusted {
		a.adjusted.add(p.name)
	} else if !p.has(adjusted) {
		a.rawOnly.add(p.name)
	}
}

func (a *assumptions) needs(l *layout, p parameter, mode argo.Mode) {
	values, flags := adjusted, adjustedFlags
	if mode == argo.RealTime {
		values, flags = raw, rawFlags
	}
	for _, part := range []part{values, flags} {
		if !p.has(part) {
			a.lacking.add(p.name + l.suffixes[part])
		}
	}
}

func (t *table) noteAssumptions(seen assumptions, copies []*argo.Copy) {
	var unflagged nameSet
	for _, r := range []role{timeFlagRole, positionFlagRole} {
		if t.column[r] < 0 {
			unflagged.add(roleNames[r][0])
		}
	}
	for _, n := range []struct {
		names  nameSet
		format string
	}{
		{seen.lacking, "the table lacks %s, so the values that need them are used only under the quality ALL"},
		{seen.rawOnly, "the table has no data mode and only raw values of %s, which are read as real-time and lack any later correction"},
		{seen.adjusted, "the table has no data mode for %s, so adjusted values are read as mode A, which the quality RESEARCH leaves out"},
		{seen.unread, "%s left out: biogeochemical values are taken from synthetic profiles, as in ArgoFloats-synthetic-BGC"},
		{unflagged, "the table lacks %s, so each such flag is taken to be good"},
	} {
		if len(n.names) > 0 {
			t.notice(n.format, n.names)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(t.leftOut)) {
		t.notice("rows %s left out: %s", reason, phrase.Whole(t.leftOut[reason]))
	}
	if !t.exported {
		t.noteRange(copies)
	}
}

// noteRange warns of a table that looks cut, since floats sample from the surface to well below 1000 dbar.
func (t *table) noteRange(copies []*argo.Copy) {
	const usualTop, usualBottom = 20, 1100
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, c := range copies {
		for _, pressure := range (argo.Policy{Quality: argo.All}).Good(c, argo.Pressure) {
			if !math.IsNaN(pressure) {
				top, bottom = min(top, pressure), max(bottom, pressure)
			}
		}
	}
	if top <= bottom && (top > usualTop || bottom < usualBottom) {
		t.notice("the levels lie between %d and %d dbar: if the table was cut to that range, its profiles' extremes and derived values describe only that part",
			int(math.Floor(top)), int(math.Ceil(bottom)))
	}
}
