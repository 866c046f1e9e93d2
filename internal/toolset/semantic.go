package toolset

import (
	"context"

	"floatchat/internal/argo"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/tool"
	"floatchat/internal/trait"
)

type search struct {
	Count *int `json:"count,omitempty" jsonschema:"How many of the best to keep."`
	scope
	quality
	paging
}

func (s search) like(similar intent.Similarity) (intent.Intent, paging) {
	in := s.intent(intent.Profiles)
	similar.Count = s.Count
	in.Similar, in.Quality = &similar, s.Quality
	return in, s.paging
}

type similarArguments struct {
	Float     string         `json:"float" jsonschema:"The WMO number of the reference profile's float."`
	Cycle     int            `json:"cycle" jsonschema:"Its cycle."`
	Direction argo.Direction `json:"direction,omitempty" jsonschema:"ASCENDING by default."`
	search
}

type describedArguments struct {
	Description string        `json:"description,omitempty" jsonschema:"As: warm, fresh surface water over a sharp thermocline."`
	Traits      []trait.Trait `json:"traits,omitempty" jsonschema:"In place of a description. All must hold."`
	search
}

func (s set) semantic() []*tool.Tool {
	return []*tool.Tool{
		fromIntent(s, tool.Semantic, about{name: "similar_profiles", title: "Profiles like another", description: "Finds the profiles whose temperature and salinity " +
			"are most like one profile's, down to 1000 m. The other arguments choose where to look."},
			func(in similarArguments) (intent.Intent, paging) {
				return in.like(intent.Similarity{Profile: &intent.ProfileKey{Float: in.Float, Cycle: in.Cycle, Direction: in.Direction}})
			}),
		define(s, tool.Semantic, about{name: "described_profiles", title: "Profiles that fit a description", description: "Finds the profiles that best fit " +
			"a description or some traits, such as a deep mixed layer or a strong oxygen minimum. Give one of the two."},
			func(ctx context.Context, in describedArguments) (*report, error) {
				if (in.Description == "") == (len(in.Traits) == 0) {
					return nil, fault.Invalid("Give either a description or traits.")
				}
				described, p := in.like(intent.Similarity{Description: in.Description, Traits: in.Traits})
				return s.report(ctx, assistant.Request{Intent: &described}, p)
			}),
	}
}
