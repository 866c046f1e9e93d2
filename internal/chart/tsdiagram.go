package chart

import (
	"cmp"
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/slicex"
)

const maxTSProfiles = 100

func (c canvas) tsDiagram(ctx context.Context) ([]answer.Chart, error) {
	places, count, sampled := c.places(), 0, false
	diagram := newDiagram("temperature against salinity")
	for _, branch := range places {
		casts, thinned, err := c.casts(ctx, branch.Sample, c.Findings.Profiles, max(maxTSProfiles/len(places), 10), catalog.Temperature, catalog.Salinity)
		if err != nil {
			return nil, err
		}
		points := answer.Series{Name: c.name(branch.Intent, false, "Levels"), Mark: answer.PointsMark}
		for _, profile := range casts {
			before := len(points.X)
			c.plotLevels(&diagram, &points, profile, max(max(c.budget, mainPoints/2)/len(places)/len(casts), 1), func(depth float64) float64 { return depth })
			if len(points.X) > before {
				count++
			}
		}
		if len(places) > 1 {
			points.Colour = nil
		}
		diagram.Series, sampled = append(diagram.Series, points), sampled || thinned
	}
	diagram.Colour = colourBar(linear("depth", "m"), "deep", diagram.Series...)
	diagram.Caption = c.shown(count, sampled)
	frameDiagram(&diagram)
	diagram.Thinned = diagram.Thinned || sampled
	if c.in.Report == intent.WaterMasses {
		c.nameWaterMasses(&diagram)
	}
	return []answer.Chart{diagram}, nil
}

func newDiagram(title string) answer.Chart {
	return answer.Chart{Kind: intent.TSDiagram, Title: title, X: linear("practical salinity", ""), Y: linear("potential temperature", "°C")}
}

// plotLevels adds about limit of a profile's levels, among them its extremes of temperature and of salinity.
func (c canvas) plotLevels(diagram *answer.Chart, points *answer.Series, profile cast, limit int, colour func(depth float64) float64) {
	levels, measured := c.within(profile, catalog.PotentialTemperature), profile.levels.Series(catalog.Salinity)
	salinities := slicex.Map(levels.Pressure, func(pressure float64) float64 { return measured.At(pressure, ocean.Decibars) })
	stride, id := (levels.Len()+limit-1)/limit, profileID(profile.Row)
	salt, heat := spanOf(salinities), spanOf(levels.Value)
	extremes := []int{slices.Index(salinities, salt.low), slices.Index(salinities, salt.high), slices.Index(levels.Value, heat.low), slices.Index(levels.Value, heat.high)}
	for i, salinity := range salinities {
		// Each profile starts at another level, or the same few depths would look like separate waters.
		if (i+profile.ID.Key().Cycle)%stride != 0 && !slices.Contains(extremes, i) {
			diagram.Thinned = true
		} else if !math.IsNaN(salinity) {
			plot(points, salinity, levels.Value[i])
			addColour(points, colour(levels.Depth[i]))
			points.Profiles = append(points.Profiles, id)
		}
	}
}

// frameDiagram fixes the axes around the points, and puts the density contours and the freezing line behind them.
func frameDiagram(diagram *answer.Chart) {
	var all answer.Series
	for _, s := range diagram.Series {
		all.X, all.Y = append(all.X, s.X...), append(all.Y, s.Y...)
	}
	if len(all.X) == 0 {
		return
	}
	salinity, temperature := bulkOf(all.X).padded(0.06, 0.02), bulkOf(all.Y).padded(0.06, 0.1)
	salinity.low = max(salinity.low, 0)
	salinity.fix(&diagram.X)
	temperature.fix(&diagram.Y)
	if off := slices.Concat(offAxis(all.X, salinity, catalog.Salinity), offAxis(all.Y, temperature, catalog.Temperature)); len(off) > 0 {
		diagram.Annotations = append(diagram.Annotations, intent.Annotation{Text: "Off the axes: " + english.Commas(off)})
	}
	guides := densityContours(salinity, temperature)
	if freezing := freezingLine(salinity); spanOf(freezing.Y).high > temperature.low {
		guides = append(guides, freezing)
	}
	if diagram.Thinned {
		diagram.Caption += " Levels are thinned, keeping each profile's extremes."
	}
	diagram.Series, diagram.Caption = append(guides, diagram.Series...), diagram.Caption+" Grey lines are potential density less 1000 kg/m³."
}

// bulkOf returns the range of some values, less any so far from the rest that they would squeeze them into a corner.
func bulkOf(values []answer.Number) span {
	values = slices.Sorted(slices.Values(values))
	tail := len(values) / 50
	near := span{float64(values[tail]), float64(values[len(values)-1-tail])}.padded(1.5, 0.2)
	return spanOf(slices.DeleteFunc(values, func(v answer.Number) bool { return float64(v) < near.low || float64(v) > near.high }))
}

// offAxis names the extremes that an axis leaves out.
func offAxis(values []answer.Number, axis span, variable catalog.Variable) (names []string) {
	all := spanOf(values)
	if all.low < axis.low {
		names = append(names, variable.Entry().Label+" down to "+amount(all.low, variable))
	}
	if all.high > axis.high {
		names = append(names, variable.Entry().Label+" up to "+amount(all.high, variable))
	}
	return names
}

// nameWaterMasses names each water that was found at the median of the drawn levels in its box.
func (c canvas) nameWaterMasses(diagram *answer.Chart) {
	points := diagram.Series[len(diagram.Series)-1]
	for _, mass := range ocean.WaterMasses {
		var inside []int
		for i, depth := range points.Colour {
			if mass.Holds(float64(depth), float64(points.Y[i]), float64(points.X[i])) {
				inside = append(inside, i)
			}
		}
		if len(inside) > 0 && slices.ContainsFunc(c.Entries, func(e operator.Entry) bool { return e.WaterMass == mass.Name }) {
			slices.SortFunc(inside, func(a, b int) int { return cmp.Compare(points.Y[a], points.Y[b]) })
			middle := inside[len(inside)/2]
			diagram.Annotations = append(diagram.Annotations, note(mass.Name, float64(points.X[middle]), float64(points.Y[middle])))
		}
	}
}
