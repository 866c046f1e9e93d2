package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"math"
	"slices"

	"floatchat/internal/cache"
	"floatchat/internal/exact"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
	"floatchat/internal/operator"
)

// scope is a journal.Extent as plain data, from which another replica can make it again.
type scope struct {
	everything bool
	selected   intent.Intent
	facts      []string
	allFacts   bool
}

func (s scope) extent(places *gazetteer.Gazetteer) *journal.Extent {
	if s.everything {
		return journal.Everything
	}
	extent := journal.Selected(s.selected, places)
	extent.Facts, extent.AllFacts = s.facts, s.allFacts
	return extent
}

// cachedValues are those computed from the levels.
type cachedValues struct {
	values operator.Values
	scope
}

// ShareCache gives the cache a second level. maker names the build, and any setting that can change a result.
func (e *Engine) ShareCache(remote cache.Remote, maker string, log *slog.Logger) {
	drawn, err := drawnRegions(e.Places)
	if err != nil {
		log.Error("the cache is not shared", "error", err)
		return
	}
	e.Cache.Share(cache.Sharing{
		Remote: remote, Maker: maker + " " + drawn, Examples: []any{&cached{}, cachedValues{}}, Log: log,
		Extent: func(value any) *journal.Extent {
			return value.(interface {
				extent(*gazetteer.Gazetteer) *journal.Extent
			}).extent(e.Places)
		},
	})
}

// drawnRegions is a digest of the regions' outlines, since a replica that started after one was redrawn means another place by its name.
func drawnRegions(places *gazetteer.Gazetteer) (string, error) {
	var regions []gazetteer.Region
	for _, name := range slices.Sorted(slices.Values(places.RegionNames())) {
		region, _ := places.Region(name)
		regions = append(regions, region)
	}
	encoded, err := exact.New(math.MaxInt32, regions).Marshal(regions)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:]), err
}
