package datasync

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac"
	"floatchat/internal/slicex"
)

// Config is what a Syncer is wired to.
type Config struct {
	Store  Store
	Places *gazetteer.Gazetteer
	// Dir is the data folder. Indexes are kept under cache/ in it.
	Dir string
	// Source is the default one, and itself defaults to gdac.DefaultSource.
	Source  string
	Version string
	// Manners replaces gdac.DefaultManners.
	Manners *gdac.Manners
}

// Syncer is safe for concurrent use. Whatever changes the store takes turns; the rest never waits for that.
type Syncer struct {
	store         Store
	places        *gazetteer.Gazetteer
	cache         *gdac.Cache
	defaultSource string
	manners       gdac.Manners
	turn          *semaphore.Weighted
}

// New returns the Syncer of a data folder, of which there must be only one.
func New(config Config) *Syncer {
	return &Syncer{
		store: config.Store, places: config.Places, cache: gdac.NewCache(filepath.Join(config.Dir, "cache", "gdac")),
		defaultSource: cmp.Or(config.Source, gdac.DefaultSource),
		manners:       *cmp.Or(config.Manners, new(gdac.DefaultManners(config.Version))), turn: semaphore.NewWeighted(1),
	}
}

// Pin refuses what Run would, with an INVALID_INPUT error, and uses no network.
// It returns a request that means the same to a Syncer with another default source.
func (s *Syncer) Pin(ctx context.Context, request Request) (Request, error) {
	records, err := s.requested(ctx, request)
	if err == nil && request.Selection != nil {
		request.Selection, request.Source = &records[0].Selection, records[0].Source
	}
	return request, err
}

// requested returns the selections that a request is for, each with the source to use.
func (s *Syncer) requested(ctx context.Context, request Request) ([]Record, error) {
	records, err := s.store.Selections(ctx)
	if err != nil {
		return nil, err
	}
	switch {
	case request.Selection != nil && len(request.IDs) > 0:
		return nil, fault.Invalid("Give either a selection or the IDs of remembered ones, not both.")
	case request.Selection != nil:
		record, err := s.recordOf(*request.Selection, records)
		if records = []Record{record}; err != nil {
			return nil, err
		}
	case len(request.IDs) > 0:
		if records, err = named(records, request.IDs); err != nil {
			return nil, err
		}
	case len(records) == 0:
		return nil, fault.Invalid("No selection is remembered yet, so say what to fetch.").
			Suggest(`floatchat sync --region "Arabian Sea" --since 2024`, "floatchat sync --everything --dry-run")
	}
	for i := range records {
		record := &records[i]
		if request.Source != "" || record.Source == "" { // A remembered source that has gone fails only its own selection.
			source, err := gdac.ParseSource(cmp.Or(request.Source, s.defaultSource))
			if err != nil {
				return nil, err
			}
			record.Source = source.Name
		}
	}
	return records, nil
}

func (s *Syncer) recordOf(chosen Selection, remembered []Record) (Record, error) {
	chosen, err := canonical(chosen, s.places)
	if err != nil {
		return Record{}, err
	}
	id := identify(chosen)
	if i := slices.IndexFunc(remembered, func(r Record) bool { return r.ID == id }); i >= 0 {
		return remembered[i], nil
	}
	return Record{Remembered: Remembered{ID: id, Selection: chosen, Created: now()}}, nil
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

func named(records []Record, ids []string) (found []Record, err error) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		i := slices.IndexFunc(records, func(r Record) bool { return strings.EqualFold(r.ID, strings.TrimSpace(id)) })
		if i < 0 {
			return nil, fault.Invalid("No remembered selection has the ID %.40q.", id).
				Suggest("floatchat selections", `floatchat sync --region "Arabian Sea"`)
		}
		found = append(found, records[i])
	}
	return found, nil
}

// Selections returns the remembered ones, the oldest first.
func (s *Syncer) Selections(ctx context.Context) ([]Remembered, error) {
	records, err := s.store.Selections(ctx)
	return slicex.Map(records, func(r Record) Remembered {
		r.Description = r.Selection.String()
		return r.Remembered
	}), err
}
