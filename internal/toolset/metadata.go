package toolset

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"floatchat/internal/browse"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/inventory"
	"floatchat/internal/phrase"
	"floatchat/internal/slicex"
	"floatchat/internal/tool"
	"floatchat/internal/trait"
)

type floatsArguments struct {
	scope
	Sensors      []sensor `json:"sensors,omitempty" jsonschema:"A float must carry all of these."`
	Institutions []string `json:"institutions,omitempty" jsonschema:"Data centres, as INCOIS."`
	paging
}

type filesArguments struct {
	Name    string         `json:"name,omitempty" jsonschema:"A part of the file's path or URL."`
	Outcome ingest.Outcome `json:"outcome,omitempty" jsonschema:"What became of the file."`
	Floats  []string       `json:"floats,omitempty" jsonschema:"WMO numbers."`
	Region  string         `json:"region,omitempty" jsonschema:"A sea or an ocean. It stands for the box round it."`
	Box     *geo.Box       `json:"box,omitempty" jsonschema:"In degrees."`
	period
	paging
}

type coverageSplit intent.Grouping

const byVariable coverageSplit = "VARIABLE"

var coverageSplits = []coverageSplit{byVariable, "REGION", "YEAR", "MONTH", "INSTITUTION", "DATA_MODE"}

type coverageArguments struct {
	By coverageSplit `json:"by,omitempty" jsonschema:"VARIABLE by default."`
	scope
	paging
}

type catalogPart string

var catalogParts = []catalogPart{"VARIABLES", "REGIONS", "TRAITS"}

type catalogArguments struct {
	Part catalogPart `json:"part,omitempty" jsonschema:"VARIABLES by default."`
	paging
}

func (s set) metadata() []*tool.Tool {
	return []*tool.Tool{
		define(s, tool.Metadata, about{name: "list_floats", title: "List floats", description: "Lists the floats that have a profile in a place and period, with " +
			"their facts: model, data centre, project, investigator, launch and parameters. For where one has been, use query_profiles."}, s.floats),
		define(s, tool.Metadata, about{name: "search_files", title: "Search the file index", description: "Searches the index of the Argo files that were read, " +
			"the latest first: each one's source, checksum, outcome and floats, and why it failed or was skipped."}, s.files),
		fromIntent(s, tool.Metadata, about{name: "get_coverage", title: "What data is loaded", description: "Says how many profiles are loaded, by variable, sea, " +
			"year, month, data centre or data mode. Answers rest on these alone, not on all of Argo, so call this when one has no data."},
			func(in coverageArguments) (intent.Intent, paging) {
				counted := in.intent(intent.Profiles)
				if cmp.Or(in.By, byVariable) == byVariable {
					counted.Report = intent.Coverage
				} else {
					counted.Statistic, counted.GroupBy = intent.Count, []intent.Grouping{intent.Grouping(in.By)}
				}
				return counted, in.paging
			}),
		define(s, tool.Metadata, about{name: "get_catalog", title: "What can be named", description: "Lists what the other tools can be given: the variables " +
			"with their units and definitions, the regions, or the traits by which profiles are described."}, s.catalog),
	}
}

func (s set) floats(ctx context.Context, in floatsArguments) (*listing, error) {
	window, err := in.window()
	if err != nil {
		return nil, err
	}
	filter := in.filter()
	filter.Sensors, filter.Institutions = variablesOf(in.Sensors), in.Institutions
	page, err := s.Browser.Floats(ctx, filter, window)
	if err != nil {
		return nil, err
	}
	total, err := page.TotalCount(ctx)
	columns := named("float", "platform_type", "institution", "project", "investigator", "launched", "launch_latitude", "launch_longitude", "parameters")
	l := listPage(page, columns, &total, func(f browse.Float) []any {
		return []any{f.WMO, f.PlatformType, f.Institution, f.Project, f.Investigator, f.Launched, f.LaunchLatitude, f.LaunchLongitude, strings.Join(f.Parameters, " ")}
	})
	l.Simulated = slices.ContainsFunc(page.Nodes, func(f browse.Float) bool { return f.Simulated })
	return l, err
}

func (s set) files(ctx context.Context, in filesArguments) (*listing, error) {
	window, err := in.window()
	if err != nil {
		return nil, err
	}
	filter := inventory.FileFilter{Source: in.Name, Outcome: in.Outcome, Floats: in.Floats, Region: in.Region, Box: in.Box}
	if periods := in.periods(); periods != nil {
		filter.Period = &periods[0]
	}
	for {
		page, err := s.Inventory.Files(ctx, filter, window)
		if err != nil {
			return nil, err
		}
		l := &listing{Table: newTable(named("source", "outcome", "reason", "profiles", "floats", "bytes", "checksum", "loaded_at"), slicex.Map(page.Nodes, fileRow), &page.TotalCount)}
		if window.First = len(l.Table.Rows); window.First < len(page.Nodes) {
			continue // Only a page's last file has a cursor, so it is read again with as many as fit.
		}
		if page.PageInfo.HasNextPage {
			l.NextCursor = page.PageInfo.EndCursor
		}
		return l, nil
	}
}

func fileRow(f inventory.File) []any {
	floats := phrase.English.Floats(len(f.Extents))
	if len(f.Extents) == 1 {
		floats = f.Extents[0].Float
	}
	return []any{f.Source, f.Outcome, f.Reason, f.Profiles, floats, f.Bytes, f.Checksum, f.LoadedAt}
}

func (s set) catalog(_ context.Context, in catalogArguments) (*listing, error) {
	in.PageSize = cmp.Or(in.PageSize, new(maxRows))
	switch in.Part {
	case "REGIONS":
		var rows [][]any
		for _, entry := range s.Places.Entries() {
			if entry.Place.Region == entry.Names[0] {
				rows = append(rows, []any{entry.Place.Region})
			}
		}
		return listAll(named("region"), rows, in.paging)
	case "TRAITS":
		return listAll(named("trait", "label", "variable", "operator", "limit"), slicex.Map(trait.Entries(), func(e *trait.Entry) []any {
			return []any{e.Trait, e.Label, e.Variable, intent.ConditionOf(e.Trait).Operator, e.Limit}
		}), in.paging)
	}
	return listAll(named("variable", "label", "unit", "definition"), slicex.Map(catalog.Entries(), func(e *catalog.Entry) []any {
		return []any{e.Variable, e.Label, e.Unit, e.Definition}
	}), in.paging)
}
