package storage

import (
	"context"
	"math"
	"slices"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/query"
)

// questions compiles the statements of a query.Snapshot for an engine, and has run run them.
type questions struct {
	dialect dialect
	// run scans each row into targets, then calls each.
	run func(ctx context.Context, c *compiler, text string, targets []any, each func() error) error
}

// projection pairs a SELECT list with the variables that its columns are scanned into.
type projection struct {
	columns []string
	targets []any
}

func (p *projection) add(column string, target any) {
	p.columns, p.targets = append(p.columns, column), append(p.targets, target)
}

func (p *projection) addNumber(column string, target *float64) { p.add(column, (*number)(target)) }

func (p *projection) over(sample string) string {
	return "WITH sample AS (\n" + sample + "\n)\nSELECT " + strings.Join(p.columns, ", ") + "\nFROM sample"
}

func (q questions) Aggregate(ctx context.Context, sample query.Sample, a query.Aggregation) ([]query.Group, error) {
	// Each measure takes up to six columns, and the keys and other figures under a hundred.
	if most := (q.dialect.mostColumns() - 100) / 6; len(sample.Measures) > most {
		return q.aggregateInParts(ctx, sample, a, most)
	}
	c := &compiler{dialect: q.dialect}
	rows, err := c.sample(sample, a.GroupBy)
	if err != nil {
		return nil, err
	}
	row := query.Group{Keys: make([]query.Key, len(a.GroupBy), len(a.GroupBy)+1), Stats: make([]query.Stats, len(sample.Measures)), Correlation: math.NaN()}
	var p projection
	for i, grouping := range a.GroupBy {
		if _, isNumber := numberKeys[grouping]; isNumber {
			p.add(keyColumn(i), &row.Keys[i].Number)
		} else {
			p.add(keyColumn(i), &row.Keys[i].Text)
		}
	}
	if a.Step > 0 {
		row.Keys = append(row.Keys, query.Key{})
		rows = "SELECT *, CAST(floor(v0 / " + c.number(a.Step) + ") AS BIGINT) AS step FROM (" + rows + ") valued WHERE v0 IS NOT NULL"
		p.add("step", &row.Keys[len(a.GroupBy)].Number)
	}
	groupKeys := strings.Join(p.columns, ", ")
	q.addFigures(&p, &row, a)

	text := p.over(rows)
	switch {
	case groupKeys != "" && a.Largest > 0:
		text += "\nGROUP BY " + groupKeys + "\nORDER BY count(*) DESC, " + groupKeys + "\nLIMIT " + c.bind(a.Largest)
	case groupKeys != "":
		text += "\nGROUP BY " + groupKeys + "\nORDER BY " + groupKeys
	}
	var groups []query.Group
	err = q.run(ctx, c, text, p.targets, func() error {
		if group := row; group.Profiles > 0 {
			group.Keys, group.Stats = slices.Clone(row.Keys), slices.Clone(row.Stats)
			groups = append(groups, group)
		}
		return nil
	})
	return groups, err
}

// aggregateInParts takes so many measures in each statement. Each keeps the first, on which the groups may depend.
func (q questions) aggregateInParts(ctx context.Context, sample query.Sample, a query.Aggregation, most int) (groups []query.Group, err error) {
	all := sample.Measures
	for some := range slices.Chunk(all[1:], most-1) {
		sample.Measures = slices.Concat(all[:1], some)
		part, err := q.Aggregate(ctx, sample, a)
		if err != nil || len(part) == 0 {
			return nil, err
		}
		for i := range groups {
			groups[i].Stats = append(groups[i].Stats, part[i].Stats[1:]...)
		}
		if groups == nil {
			groups = part
		}
	}
	return groups, nil
}

func (q questions) addFigures(p *projection, row *query.Group, a query.Aggregation) {
	p.add("count(*)", &row.Profiles)
	p.add("min(time)", (*instant)(&row.First))
	p.add("max(time)", (*instant)(&row.Last))
	if a.Floats {
		p.add("count(DISTINCT wmo)", &row.Floats)
	}
	if a.Correlation {
		p.addNumber("corr(v0, v1)", &row.Correlation)
	}
	if at := &row.Positions; a.Positions {
		p.addNumber(q.dialect.latest("latitude"), &at.Latest.Latitude)
		p.addNumber(q.dialect.latest("longitude"), &at.Latest.Longitude)
		p.add("CAST(coalesce("+q.dialect.latest("id")+", 0) AS BIGINT)", &at.LatestID)
		p.addNumber("min(latitude)", &at.Bounds.South)
		p.addNumber("max(latitude)", &at.Bounds.North)
		p.addNumber("min(longitude)", &at.Bounds.West)
		p.addNumber("max(longitude)", &at.Bounds.East)
	}
	if a.Centre {
		const latitude, longitude = "radians(least(floor(latitude), 89) + 0.5)", "radians(floor(CASE WHEN longitude = 180 THEN -180 ELSE longitude END) + 0.5)"
		p.addNumber("sum(cos("+latitude+") * cos("+longitude+"))", &row.Centre.X)
		p.addNumber("sum(cos("+latitude+") * sin("+longitude+"))", &row.Centre.Y)
		p.addNumber("sum(sin("+latitude+"))", &row.Centre.Z)
	}
	for i := range row.Stats {
		value, stats := valueColumn(i), &row.Stats[i]
		stats.Min, stats.Max, stats.Median = math.NaN(), math.NaN(), math.NaN()
		p.add("count("+value+")", &stats.Count)
		p.addNumber("avg("+value+")", &stats.Mean)
		p.addNumber("stddev_samp("+value+")", &stats.StdDev)
		if a.Extremes {
			p.addNumber("min("+value+")", &stats.Min)
			p.addNumber("max("+value+")", &stats.Max)
		}
		if a.Median {
			p.addNumber(q.dialect.median(value), &stats.Median)
		}
	}
}

func (q questions) Support(ctx context.Context, samples []query.Sample) (query.Support, error) {
	c := &compiler{dialect: q.dialect}
	var parts []string
	for _, sample := range samples {
		rows, err := c.sample(sample, nil)
		if err != nil {
			return query.Support{}, err
		}
		parts = append(parts, "SELECT id, wmo, time, data_mode FROM ("+rows+") branch")
	}
	var support query.Support
	var p projection
	p.add("count(*)", &support.Profiles)
	p.add("count(DISTINCT wmo)", &support.Floats)
	p.add("min(time)", (*instant)(&support.First))
	p.add("max(time)", (*instant)(&support.Last))
	modes := []argo.Mode{argo.RealTime, argo.Adjusted, argo.Delayed}
	counts := make([]int, len(modes))
	for i, mode := range modes {
		p.add("count(*) FILTER (WHERE data_mode = "+c.bind(letterText(mode))+")", &counts[i])
	}
	rows := strings.Join(parts, "\nUNION ALL\n")
	if len(parts) > 1 {
		rows = "SELECT id, wmo, time, min(data_mode) AS data_mode FROM (" + rows + ") branches GROUP BY id, wmo, time"
	}
	err := q.run(ctx, c, p.over(rows), p.targets, func() error {
		support.Modes = map[argo.Mode]int{}
		for i, mode := range modes {
			support.Modes[mode] = counts[i]
		}
		return nil
	})
	return support, err
}
