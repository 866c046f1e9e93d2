package datasync

import (
	"context"
	"errors"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
	"floatchat/internal/ingest"
	"floatchat/internal/retry"
)

// arrival is what came of one request.
type arrival struct {
	// file is nil for a float's file that gave nothing: its cycles are then asked for one by one.
	file  *ingest.Fetched
	bytes int
	// synced are the items that the file settles. barren are those of them for which it has nothing to store.
	synced []Synced
	barren []argo.Item
	// replaces are the other files that might have given those items, whose failures no longer matter.
	replaces []string
	// more is how many requests follow that the plan did not have.
	more            int
	failed, skipped *Problem
	// outage is set when the fault lies with the server as a whole, rather than with the file.
	outage error
}

// fetcher turns tasks into arrivals. It is safe for concurrent use.
type fetcher struct {
	client  *gdac.Client
	indexes indexes
}

func (f fetcher) do(ctx context.Context, t task, send func(arrival)) {
	left := t.entries
	if t.perFloat {
		var a arrival
		a, left = f.floatFile(ctx, t.entries)
		send(a)
	}
	for _, e := range left {
		if ctx.Err() == nil {
			send(f.ownFile(ctx, e))
		}
	}
}

func (f fetcher) synced(e gdac.Entry) Synced {
	return Synced{Item: e.Item, Updated: e.Updated.Time(), Delayed: e.Delayed, Listed: f.indexes[e.Item.Kind()].Date}
}

// sources returns where an entry's own file lies in either mode.
func (f fetcher) sources(e gdac.Entry) []string {
	index, other := f.indexes[e.Item.Kind()], e
	other.Delayed = !e.Delayed
	return []string{f.client.Locate(index.Path(e)), f.client.Locate(index.Path(other))}
}

// floatFile takes only the entries from a float's file, so the store is the same as from their own files.
// The GDAC builds that file after the cycles', so it can lag behind the index: left is what it lacks or has out of date.
func (f fetcher) floatFile(ctx context.Context, entries []gdac.Entry) (a arrival, left []gdac.Entry) {
	path := f.indexes[entries[0].Item.Kind()].FloatPath(entries[0])
	data, err := f.client.File(ctx, path)
	if err != nil {
		return arrival{more: len(entries), outage: outageOf(err)}, entries
	}
	wanted := make(map[argo.Item]gdac.Entry, len(entries))
	for _, e := range entries {
		wanted[e.Item] = e
	}
	file, _ := ingest.ReadFetched(f.client.Locate(path), data, func(item argo.Item, edition argo.Edition) bool {
		e, ok := wanted[item]
		// A synthetic file's name has a D once any of its parameters is delayed, so it does not give the mode.
		sameMode := item.Kind() == argo.Synthetic || e.Delayed == (edition.Mode == argo.Delayed)
		if !ok || !sameMode || edition.Updated.Before(e.Updated.Time()) {
			return false
		}
		delete(wanted, item)
		a.synced, a.replaces = append(a.synced, f.synced(e)), append(a.replaces, f.sources(e)...)
		return true
	})
	if a.bytes, a.more = len(data), len(wanted); len(a.synced) > 0 {
		a.file = &file
	}
	return a, slices.DeleteFunc(slices.Clone(entries), func(e gdac.Entry) bool { return wanted[e.Item].Item == 0 })
}

// ownFile fetches a cycle's file or a metadata file.
func (f fetcher) ownFile(ctx context.Context, e gdac.Entry) arrival {
	index := f.indexes[e.Item.Kind()]
	path := index.Path(e)
	data, err := f.client.File(ctx, path)
	if errors.Is(err, gdac.ErrNotFound) && !e.Delayed && e.Item.Kind() != argo.Metadata {
		// A delayed file may have taken its place since the index was made.
		delayed := e
		delayed.Delayed = true
		if replacement, otherErr := f.client.File(ctx, index.Path(delayed)); otherErr == nil {
			path, data, err = index.Path(delayed), replacement, nil
		}
	}
	source := f.client.Locate(path)
	if err != nil {
		return arrival{file: new(ingest.Unfetched(source, err.Error())), failed: &Problem{source, err.Error()}, outage: outageOf(err)}
	}

	synced, found := f.synced(e), false
	file, result := ingest.ReadFetched(source, data, func(item argo.Item, edition argo.Edition) bool {
		if item != e.Item {
			return false
		}
		// A mirror's file can be older than its index. Noting the file's own date has the next sync fetch it again.
		if found = true; !edition.Updated.IsZero() && edition.Updated.Before(synced.Updated) {
			synced.Updated = edition.Updated
		}
		return true
	})
	a := arrival{file: &file, bytes: len(data), synced: []Synced{synced}, replaces: f.sources(e)}
	switch {
	case result.Outcome == ingest.Failed:
		a.synced, a.replaces, a.failed = nil, nil, &Problem{source, result.Reason}
	case result.Outcome == ingest.Skipped:
		a.barren, a.skipped = []argo.Item{e.Item}, &Problem{source, result.Reason}
	case !found:
		a.barren, a.skipped = []argo.Item{e.Item}, &Problem{source, "the file holds another float or cycle than its name gives"}
	}
	return a
}

func outageOf(err error) error {
	if _, busy := errors.AsType[*gdac.BusyError](err); busy || retry.IsTransient(err) {
		return err
	}
	return nil
}
