package datasync

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
	"floatchat/internal/phrase"
)

// work is a Plan with all that it takes to carry it out.
type work struct {
	Plan
	*listing
	record Record
	// fetch is the entries that are new or changed. share is the items that another selection has already fetched.
	fetch []gdac.Entry
	share []argo.Item
	departures
}

// plan compares a selection's listing with what has been synced.
func (s *Syncer) plan(ctx context.Context, record Record, from *connection, acceptRemovals bool) (*work, error) {
	f, err := filterOf(record.Selection, s.places)
	if err != nil {
		return nil, err
	}
	l, err := list(ctx, from.indexes, f, record.Selection.Biogeochemical)
	if err != nil {
		return nil, err
	}
	w := &work{listing: l, record: record, Plan: Plan{
		ID: record.ID, Description: record.Selection.String(), Source: record.Source,
		IndexDate: from.indexes[argo.Core].Date, Warnings: append([]string{}, from.warnings...),
	}}
	w.Profiles, w.Floats = census(itemsOf(l.entries))
	w.warnOfAbsentFloats()

	current, held := make([]bool, len(l.entries)), map[argo.Kind]int{}
	var unlisted []argo.Item
	err = s.store.SyncedItems(ctx, record.ID, func(synced Synced, isHeld bool) {
		i, listed := l.find(synced.Item)
		if listed {
			current[i] = !l.supersedes(l.entries[i], synced)
		}
		switch {
		case isHeld && !listed:
			unlisted = append(unlisted, synced.Item)
		case !isHeld && listed && current[i]:
			w.share = append(w.share, synced.Item)
		}
		if isHeld {
			held[synced.Item.Kind()]++
		}
	})
	if err != nil {
		return nil, err
	}
	if err := w.judgeDepartures(ctx, unlisted, held, acceptRemovals); err != nil {
		return nil, err
	}
	w.keepOutdated(current)
	w.estimate()
	return w, nil
}

// supersedes reports whether an entry is another edition than the one fetched. An index that lags behind has no say.
func (l *listing) supersedes(e gdac.Entry, synced Synced) bool {
	updated := e.Updated.Time()
	differs := !updated.Equal(synced.Updated) || e.Delayed != synced.Delayed
	return differs && !l.indexes[e.Item.Kind()].Date.Before(synced.Listed) || updated.After(synced.Updated)
}

// keepOutdated takes over the listing's entries, which can be too many to copy.
func (w *work) keepOutdated(current []bool) {
	w.fetch = w.entries[:0]
	for i, e := range w.entries {
		if !current[i] {
			w.fetch = append(w.fetch, e)
		}
	}
	w.entries = nil
}

func (w *work) warnOfAbsentFloats() {
	const named = 10
	absent := slices.DeleteFunc(floatNumbers(w.record.Selection.Floats), func(wmo int64) bool {
		return w.cycles[floatKind{wmo, argo.Core}]+w.cycles[floatKind{wmo, argo.Synthetic}] > 0
	})
	names := phrase.Each(absent[:min(len(absent), named)], func(wmo int64) string { return fmt.Sprint(wmo) })
	if len(absent) > named {
		names = append(names, fmt.Sprint(len(absent)-named, " more"))
	}
	if len(absent) > 0 {
		w.Warnings = append(w.Warnings, "The index has no float "+phrase.English.Or(names)+".")
	}
}

// The bytes that a profile takes in its own file and in its float's, roughly as in real files,
// and those that could have come in the time that a request takes to start.
var (
	cycleFileBytes = map[argo.Kind]int64{argo.Core: 55e3, argo.Synthetic: 190e3, argo.Metadata: 80e3}
	floatFileBytes = map[argo.Kind]int64{argo.Core: 20e3, argo.Synthetic: 50e3}
)

const requestBytes = 200e3

// task is one request: for an entry's own file, or for the float's file that holds several entries.
type task struct {
	entries  []gdac.Entry
	perFloat bool
	bytes    int64
}

// tasks takes a float's file when that is less work than the cycles wanted of it, though it holds others too.
func (w *work) tasks() iter.Seq[task] {
	return func(yield func(task) bool) {
		for rest := w.fetch; len(rest) > 0; {
			wmo, byKind := rest[0].Item.ID().WMO(), map[argo.Kind][]gdac.Entry{}
			for ; len(rest) > 0 && rest[0].Item.ID().WMO() == wmo; rest = rest[1:] {
				byKind[rest[0].Item.Kind()] = append(byKind[rest[0].Item.Kind()], rest[0])
			}
			for _, kind := range []argo.Kind{argo.Core, argo.Synthetic, argo.Metadata} {
				entries, whole := byKind[kind], int64(w.cycles[floatKind{wmo, kind}])*floatFileBytes[kind]
				if len(entries) > 1 && requestBytes+whole < int64(len(entries))*(requestBytes+cycleFileBytes[kind]) {
					if !yield(task{entries: entries, perFloat: true, bytes: whole}) {
						return
					}
					continue
				}
				for one := range slices.Chunk(entries, 1) {
					if !yield(task{entries: one, bytes: cycleFileBytes[kind]}) {
						return
					}
				}
			}
		}
	}
}

func (w *work) estimate() {
	w.Fetch, _ = census(itemsOf(w.fetch))
	for t := range w.tasks() {
		switch w.Bytes += t.bytes; {
		case t.perFloat:
			w.FloatFiles++
		case t.entries[0].Item.Kind() == argo.Metadata:
			w.MetadataFiles++
		default:
			w.CycleFiles++
		}
	}
}
