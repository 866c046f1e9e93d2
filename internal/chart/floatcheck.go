package chart

import (
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
)

var checkPainters = []painter{
	{intent.TimeSeries, "float against its neighbours", canvas.checkedCycles},
	{intent.TSDiagram, "T-S overlay", canvas.checkOverlay},
	{intent.Trajectory, "track", canvas.checkTrack},
}

func (c canvas) checkedCycles(context.Context) ([]answer.Chart, error) {
	variable, float := c.in.Variables[0], "Float "+c.in.Floats[0]
	chart := answer.Chart{Kind: intent.TimeSeries, X: linear("cycle", ""), Y: plainAxis(variable)}
	chart.Title = phrase.Join(variable.Entry().Label, english.AtDepth(c.Check.Depth), "against other floats within 300 km")
	neighbours := answer.Series{Name: "Neighbours' median and likely range", Mark: answer.LineMark, Ink: grey}
	within := answer.Series{Name: float, Mark: answer.PointsMark, Ink: blue}
	beyond := answer.Series{Name: "Outside that range", Mark: answer.PointsMark, Ink: orange}
	failed := answer.Series{Name: "Fails quality control", Mark: answer.PointsMark, Ink: violet}
	for i, cycle := range c.Check.Cycles {
		number, into := cycle.ID.Key().Cycle, &within
		if i > 0 && number > c.Check.Cycles[i-1].ID.Key().Cycle+1 {
			addGap(&neighbours)
		}
		plot(&neighbours, float64(number), cycle.Median)
		addBand(&neighbours, cycle.Low, cycle.High)
		if neighbours.Counts = append(neighbours.Counts, cycle.Neighbours); !cycle.Good {
			into = &failed
		} else if cycle.Outside() {
			into = &beyond
		}
		plotProfile(into, float64(number), cycle.Value, cycle.Row)
	}
	chart.Series = []answer.Series{neighbours, within, beyond, failed}
	chart.Caption = english.Say("%s, beside %s of %s. The line is missing where there are too few of those.",
		english.Profiles(len(c.Check.Cycles)), english.Profiles(c.Check.NeighbourProfiles), english.Floats(c.Check.NeighbourFloats))
	if c.Check.NeighbourProfiles == 0 {
		chart.Caption = english.Profiles(len(c.Check.Cycles)) + ". Too few other floats came near to compare them with."
	}
	return []answer.Chart{chart}, nil
}

// checkOverlay draws the float over its neighbours twice: whole, and in the deep water, where a drift of a few hundredths shows.
func (c canvas) checkOverlay(ctx context.Context) (charts []answer.Chart, err error) {
	c.in.Depths = nil
	var neighbours []cast
	own, sampled, err := c.casts(ctx, c.Check.Own, c.Findings.Profiles, maxTSProfiles, catalog.Temperature, catalog.Salinity)
	if count := c.Check.NeighbourProfiles; err == nil && count > 0 {
		neighbours, _, err = c.casts(ctx, c.Check.Neighbours, count, maxTSProfiles, catalog.Temperature, catalog.Salinity)
	}
	if err != nil {
		return nil, err
	}
	sampled = sampled || len(neighbours) < c.Check.NeighbourProfiles
	for _, layer := range []intent.Depth{intent.WholeProfile(), {Min: 50 * math.Floor(c.Check.Depth.Min/100), Unit: c.Check.Depth.Unit}} {
		if len(charts) > 0 && layer.Min == 0 {
			break
		}
		diagram := newDiagram("float " + c.in.Floats[0] + " over its neighbours")
		if c.in.Depths = []intent.Depth{layer}; layer.Min > 0 {
			diagram.Title += ", " + english.AtDepth(layer)
		}
		others := answer.Series{Name: "Other floats", Mark: answer.PointsMark, Ink: grey, Quiet: true}
		for _, profile := range neighbours {
			c.plotLevels(&diagram, &others, profile, companionPoints/len(neighbours), func(float64) float64 { return nan })
		}
		points := answer.Series{Name: "Float " + c.in.Floats[0], Mark: answer.PointsMark}
		for _, profile := range own {
			c.plotLevels(&diagram, &points, profile, companionPoints/len(own), func(float64) float64 { return float64(profile.ID.Key().Cycle) })
		}
		others.Colour = nil
		diagram.Series, diagram.Colour = []answer.Series{others, points}, colourBar(linear("cycle", ""), "matter", points)
		diagram.Caption = english.Say("%s of the float, whatever their flags, over %s of other floats in grey.", english.Profiles(len(own)), english.Profiles(len(neighbours)))
		if sampled {
			diagram.Caption += " Those are an even share, and the extremes."
		}
		frameDiagram(&diagram)
		diagram.Thinned = diagram.Thinned || sampled
		charts = append(charts, diagram)
	}
	return charts, nil
}

// checkTrack draws the float's track among the profiles that it was compared with.
func (c canvas) checkTrack(ctx context.Context) ([]answer.Chart, error) {
	if c.Check.NeighbourProfiles == 0 {
		return c.tracks(ctx)
	}
	some, err := c.share(ctx, c.Check.Neighbours, companionPoints, outposts...)
	if err != nil {
		return nil, err
	}
	chart, err := c.unframedTracks(ctx)
	others := answer.Series{Name: "Other floats", Mark: answer.PointsMark, Ink: grey, Quiet: true}
	for _, row := range some.rows {
		plotProfile(&others, row.Longitude, row.Latitude, row)
	}
	chart.Series, chart.Thinned = slices.Insert(chart.Series, 0, others), some.thinned
	if chart.Caption += " Grey dots are the profiles that it was compared with"; some.thinned {
		chart.Caption += ", or an even share of them"
	}
	chart.Caption += "."
	c.frame(&chart)
	return []answer.Chart{chart}, err
}
