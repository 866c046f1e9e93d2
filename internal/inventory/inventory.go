// Package inventory says what a data folder holds: where and when its profiles lie, which files they came from,
// and the disk that it takes.
package inventory

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/jobs"
)

// timeout bounds each read.
const timeout = 30 * time.Second

// Store is what the inventory reads. Each count is of located profiles, and comes in the order of its key.
type Store interface {
	// DatabaseBytes is the size of a store that is not in the data folder, and 0 for one that is.
	DatabaseBytes(ctx context.Context) (int64, error)
	GridStore
	CountBySea(ctx context.Context) ([]Count, error)
	// CountByCell keys each cell as row*360 + column, counted from 90°S and 180°W.
	CountByCell(ctx context.Context, degrees int) ([]Count, error)
	// CountByMonths keys each span by the months from January of year 0 to its start, divided by its length.
	CountByMonths(ctx context.Context, months int) ([]Count, error)
	FileTotals(ctx context.Context) (FileTotals, error)
	// SearchFiles returns up to limit files after a place in the order, and how many pass the search in all.
	SearchFiles(ctx context.Context, search Search, after *Position, limit int) ([]File, int, error)
}

// Tally sums up some profiles.
type Tally struct {
	Profiles int       `json:"profiles"`
	Floats   int       `json:"floats"`
	First    time.Time `json:"first"`
	Last     time.Time `json:"last"`
}

// Count is the tally of one key.
type Count struct {
	Key int
	Tally
}

// SeaCoverage is what lies in one sea, apart from the seas within it.
type SeaCoverage struct {
	// Name is empty for the positions in no named sea.
	Name string `json:"name"`
	Tally
}

// CellCoverage is what lies in one cell of a grid.
type CellCoverage struct {
	Box geo.Box
	Tally
}

// PeriodCoverage is what lies in one month or year.
type PeriodCoverage struct {
	Start time.Time
	Tally
}

// FileTotals counts the files that were read, by their outcome.
type FileTotals struct {
	Loaded  int `json:"loaded"`
	Skipped int `json:"skipped"`
	Failed  int `json:"failed"`
	// LastLoadedAt is zero when no file has loaded.
	LastLoadedAt time.Time `json:"lastLoadedAt,omitzero"`
}

// DiskUse is the size of a data folder's files, in bytes.
type DiskUse struct {
	Total int64 `json:"total"`
	Store int64 `json:"store"`
	Cache int64 `json:"cache"`
	Jobs  int64 `json:"jobs"`
}

// Layout names the entries of a data folder that other packages own.
type Layout struct {
	Dir string
	// Store starts the names of the database and its working files, and Cache is the folder of what sync can fetch again.
	Store, Cache string
}

// Inventory is safe for concurrent use.
type Inventory struct {
	store  Store
	places *gazetteer.Gazetteer
	layout Layout
}

// New returns the inventory of a folder and its store.
func New(store Store, places *gazetteer.Gazetteer, layout Layout) *Inventory {
	return &Inventory{store, places, layout}
}

func counted[T any](ctx context.Context, count func(context.Context) ([]Count, error), as func(Count) T) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	counts, err := count(ctx)
	items := make([]T, len(counts))
	for i, c := range counts {
		items[i] = as(c)
	}
	return items, err
}

// Seas returns the seas that have profiles, the fullest first.
func (v *Inventory) Seas(ctx context.Context) ([]SeaCoverage, error) {
	seas, err := counted(ctx, v.store.CountBySea, func(c Count) SeaCoverage { return SeaCoverage{geo.SeaID(c.Key).Name(), c.Tally} })
	slices.SortStableFunc(seas, func(a, b SeaCoverage) int { return cmp.Compare(b.Profiles, a.Profiles) })
	return seas, err
}

// Cells returns the cells of a grid that have profiles.
func (v *Inventory) Cells(ctx context.Context, degrees int) ([]CellCoverage, error) {
	if degrees < 2 || 90%degrees != 0 {
		return nil, fault.Invalid("A cell's side is 2 degrees or more and divides 90, as 2, 5 or 10 do; %d does not.", degrees)
	}
	return counted(ctx, func(ctx context.Context) ([]Count, error) { return v.store.CountByCell(ctx, degrees) }, func(c Count) CellCoverage {
		west, south, side := float64(c.Key%360*degrees-180), float64(c.Key/360*degrees-90), float64(degrees)
		return CellCoverage{geo.Box{West: west, South: south, East: west + side, North: south + side}, c.Tally}
	})
}

// Months returns the months that have profiles, in order.
func (v *Inventory) Months(ctx context.Context) ([]PeriodCoverage, error) { return v.periods(ctx, 1) }

// Years returns the years that have profiles, in order.
func (v *Inventory) Years(ctx context.Context) ([]PeriodCoverage, error) { return v.periods(ctx, 12) }

func (v *Inventory) periods(ctx context.Context, months int) ([]PeriodCoverage, error) {
	return counted(ctx, func(ctx context.Context) ([]Count, error) { return v.store.CountByMonths(ctx, months) }, func(c Count) PeriodCoverage {
		return PeriodCoverage{time.Date(0, time.Month(c.Key*months+1), 1, 0, 0, 0, 0, time.UTC), c.Tally}
	})
}

// FileTotals counts the file index.
func (v *Inventory) FileTotals(ctx context.Context) (FileTotals, error) {
	return v.store.FileTotals(ctx)
}

// Disk measures the folder, and the database if there is one. A file that comes or goes meanwhile may be missed.
func (v *Inventory) Disk(ctx context.Context) (use DiskUse, err error) {
	err = filepath.WalkDir(v.layout.Dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || err == nil && !info.Mode().IsRegular() {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		within, _ := filepath.Rel(v.layout.Dir, path)
		switch top, _, _ := strings.Cut(filepath.ToSlash(within), "/"); {
		case strings.HasPrefix(top, v.layout.Store):
			use.Store += info.Size()
		case top == v.layout.Cache:
			use.Cache += info.Size()
		case top == jobs.FolderName:
			use.Jobs += info.Size()
		}
		use.Total += info.Size()
		return nil
	})
	if err != nil {
		return use, err
	}
	elsewhere, err := v.store.DatabaseBytes(ctx)
	use.Store, use.Total = use.Store+elsewhere, use.Total+elsewhere
	return use, err
}
