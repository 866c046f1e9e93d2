package toolset

import (
	"context"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/browse"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/tool"
)

type clock struct {
	Now *intent.Time `json:"now,omitempty" jsonschema:"The date that words such as last month count from. The default is today."`
}

type engine struct {
	Engine answer.Engine `json:"engine,omitempty" jsonschema:"Overrides the planner's choice. Leave it out unless the user names one."`
}

type askArguments struct {
	Question     string `json:"question" jsonschema:"In English, Chinese or Hindi, as: how deep was the mixed layer in the Bay of Bengal last monsoon?"`
	Conversation string `json:"conversation,omitempty" jsonschema:"Any name. Questions under one name can follow on, as in: and at 100 m?"`
	clock
	engine
	paging
}

type analyzeArguments struct {
	Intent intent.Intent `json:"intent" jsonschema:"The typed query. Dates are as 2023-06-01, and a period's end is not included."`
	clock
	engine
	paging
}

type cycle struct {
	Cycle *int `json:"cycle,omitempty" jsonschema:"One cycle's number."`
}

func (c cycle) cycles() *intent.Cycles {
	if c.Cycle == nil {
		return nil
	}
	return &intent.Cycles{Min: *c.Cycle, Max: c.Cycle}
}

type profilesArguments struct {
	scope
	cycle
	Variables []catalog.Variable `json:"variables,omitempty" jsonschema:"Each gets a column, at the depth given or else the surface."`
	depth
	Conditions []intent.Condition `json:"conditions,omitempty" jsonschema:"Tests that a profile must pass."`
	quality
	paging
}

type measurementsArguments struct {
	scope
	cycle
	Variables []sensor `json:"variables,omitempty" jsonschema:"The default is all."`
	MinDepth  *float64 `json:"minDepth,omitempty" jsonschema:"In metres."`
	MaxDepth  *float64 `json:"maxDepth,omitempty" jsonschema:"In metres."`
	quality
	paging
}

func (s set) structured() []*tool.Tool {
	return []*tool.Tool{
		define(s, tool.Structured, about{name: "ask", title: "Ask about the ocean", reachesOut: true, description: "Answers a plain question about the ocean " +
			"from Argo float data, with its evidence. Start here. Pass the user's own words, and never work out a statistic from rows yourself. " +
			"If the status is NEEDS_CLARIFICATION, show the interpretations."},
			func(ctx context.Context, in askArguments) (*report, error) {
				return s.report(ctx, assistant.Request{Question: in.Question, ConversationID: in.Conversation, Now: orZero(in.Now).Time, Engine: in.Engine}, in.paging)
			}),
		define(s, tool.Structured, about{name: "analyze", title: "Run a typed query", reachesOut: true, description: "Runs an Intent: any statistic, trend, " +
			"comparison, grouping, ranking or list. Several places, periods or depths are compared. Use it when ask misreads, or to vary the intent that an answer gave."},
			func(ctx context.Context, in analyzeArguments) (*report, error) {
				return s.report(ctx, assistant.Request{Intent: &in.Intent, Now: orZero(in.Now).Time, Engine: in.Engine}, in.paging)
			}),
		fromIntent(s, tool.Structured, about{name: "query_profiles", title: "List profiles", description: "Lists Argo profiles, one row for each, " +
			"with float, cycle, time, position and the chosen variables. For a mean or a count, use ask or analyze."},
			func(in profilesArguments) (intent.Intent, paging) {
				listed := in.intent(intent.Profiles)
				listed.Cycles, listed.Variables, listed.Depths, listed.Conditions, listed.Quality = in.cycles(), in.Variables, in.depths(), in.Conditions, in.Quality
				return listed, in.paging
			}),
		define(s, tool.Structured, about{name: "query_measurements", title: "List measured levels", description: "Lists the values that floats measured, one row " +
			"for each level and variable, with its quality flag. A profile has hundreds, so name a float and a cycle, or a range of depth."}, s.measurements),
	}
}

func (s set) measurements(ctx context.Context, in measurementsArguments) (*listing, error) {
	window, err := in.window()
	if err != nil {
		return nil, err
	}
	profiles, filter := in.filter(), &browse.MeasurementFilter{Variables: variablesOf(in.Variables), Quality: in.Quality}
	if profiles.Cycles = in.cycles(); in.MinDepth != nil || in.MaxDepth != nil {
		filter.Depth = &intent.Depth{Min: orZero(in.MinDepth), Max: in.MaxDepth, Unit: ocean.Metres}
	}
	page, err := s.Browser.Measurements(ctx, profiles, filter, window)
	if err != nil {
		return nil, err
	}
	columns := []column{
		{Name: "profile"}, {Name: "time"}, {"latitude", "°N"}, {"longitude", "°E"}, {"pressure", "dbar"}, {"depth", "m"},
		{Name: "variable"}, {Name: "value"}, {Name: "unit"}, {Name: "flag"}, {Name: "data_mode"},
	}
	simulated := false
	l := listPage(page.Page, columns, nil, func(m browse.Measurement) []any {
		p := page.Profiles[m.ProfileID()]
		simulated = simulated || p.Simulated
		return []any{p.ID(), p.Time, p.Latitude, p.Longitude, m.Pressure, m.Depth, m.Variable, m.Value, m.Unit(), m.Flag, m.DataMode}
	})
	l.Simulated = simulated
	return l, nil
}
