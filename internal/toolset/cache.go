package toolset

import (
	"context"
	"fmt"
	"strings"

	"floatchat/internal/cache"
	"floatchat/internal/slicex"
	"floatchat/internal/tool"
)

type tag struct {
	Tag string `json:"tag" jsonschema:"all, or one of region:Arabian Sea, variable:SALINITY, float:1902671 and kind:result (or chart, survey, values)."`
}

type lookupArguments struct {
	tag
	paging
}

type invalidation struct {
	Removed int `json:"removed"`
}

func (s set) cache() []*tool.Tool {
	return []*tool.Tool{
		define(s, tool.Cache, about{name: "cache_statistics", title: "Cache statistics", description: "Gives the size of the cache of computed results, " +
			"and its hits and misses since FloatChat started."},
			func(context.Context, struct{}) (cache.Statistics, error) {
				return s.Assistant.Cache().Statistics(), nil
			}),
		define(s, tool.Cache, about{name: "cache_lookup", title: "Look in the cache", description: "Lists the cached results that have a tag: the question " +
			"that each answers, its tags and its size, and when it expires."}, s.lookUp),
		define(s, tool.Cache, about{name: "cache_invalidate", title: "Drop cached results", writes: true, description: "Drops the cached results that have a tag, " +
			"so that they are computed again. No data is lost. It is rarely needed: loading data drops what it outdates."},
			func(_ context.Context, in tag) (invalidation, error) {
				removed, err := s.Assistant.Cache().Invalidate(in.Tag)
				return invalidation{removed}, err
			}),
	}
}

func (s set) lookUp(_ context.Context, in lookupArguments) (*listing, error) {
	const maxWording = 300
	found, err := s.Assistant.Cache().Tagged(in.Tag)
	if err != nil {
		return nil, err
	}
	return listAll(named("question", "tags", "bytes", "expires"), slicex.Map(found, func(e cache.Listed) []any {
		question, _ := s.Assistant.Wording(e.Of) // What cannot be worded is still listed.
		return []any{fmt.Sprintf("%.*s", maxWording, question), fmt.Sprintf("%.*s", maxWording, strings.Join(e.Tags(), ", ")), e.Bytes, e.Expires}
	}), in.paging)
}
