package chart

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/ocean/teos10"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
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
			c.plotLevels(&diagram, &points, profile, max(c.budget, mainPoints/2)/len(places)/len(casts), func(depth float64) float64 { return depth })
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

// plotLevels adds about limit of a profile's levels, among them its peaks of temperature and of salinity.
func (c canvas) plotLevels(diagram *answer.Chart, points *answer.Series, profile cast, limit int, colour func(depth float64) float64) {
	levels, measured := c.within(profile, catalog.PotentialTemperature), profile.levels.Series(catalog.Salinity)
	salinities, kept := make([]float64, levels.Len()), make([]int, levels.Len())
	for i, pressure := range levels.Pressure {
		salinities[i], kept[i] = measured.Value[min(sort.SearchFloat64s(measured.Pressure, pressure), measured.Len()-1)], i
	}
	if len(kept) > limit {
		kept, diagram.Thinned = slices.Concat(thin(levels.Value, max(limit/2, 2)), thin(salinities, max(limit/2, 2))), true
		slices.Sort(kept)
	}
	for _, i := range slices.Compact(kept) {
		plot(points, salinities[i], levels.Value[i])
		addColour(points, colour(levels.Depth[i]))
		points.Profiles = append(points.Profiles, profileID(profile.Row))
	}
}

// frameDiagram fixes the axes around the points, and puts the density contours and the freezing line behind them.
func frameDiagram(diagram *answer.Chart) {
	salinity, temperature := spans(diagram.Series)
	if salinity.empty() {
		return
	}
	whole, bulk := salinity, bulkOf(diagram.Series)
	salinity, temperature = bulk.padded(0.06, 0.02), temperature.padded(0.06, 0.1)
	salinity.low = max(salinity.low, 0)
	for _, s := range diagram.Series {
		if i := slices.Index(s.X, answer.Number(whole.low)); i >= 0 && whole.low < salinity.low {
			diagram.Annotations = append(diagram.Annotations, note("← Off the axis, down to "+amount(whole.low, catalog.Salinity), salinity.low, float64(s.Y[i])))
		}
		if i := slices.Index(s.X, answer.Number(whole.high)); i >= 0 && whole.high > salinity.high {
			diagram.Annotations = append(diagram.Annotations, note("Off the axis, up to "+amount(whole.high, catalog.Salinity)+" →", salinity.high, float64(s.Y[i])))
		}
	}
	salinity.fix(&diagram.X)
	temperature.fix(&diagram.Y)
	guides := densityContours(salinity, temperature)
	if freezing := freezingLine(salinity); spanOf(freezing.Y).high > temperature.low {
		guides = append(guides, freezing)
	}
	if diagram.Thinned {
		diagram.Caption += " Levels are thinned, keeping their peaks."
	}
	diagram.Series, diagram.Caption = append(guides, diagram.Series...), diagram.Caption+" Grey lines are potential density less 1000 kg/m³."
}

// bulkOf returns the range of the salinities, less any so far from the rest that they would squeeze them into a corner.
func bulkOf(series []answer.Series) span {
	var values []answer.Number
	for _, s := range series {
		values = append(values, s.X...)
	}
	slices.Sort(values)
	tail := len(values) / 100
	near, bulk := span{float64(values[tail]), float64(values[len(values)-1-tail])}.padded(1.5, 0.2), spanOf[float64]()
	for _, value := range values {
		if float64(value) >= near.low && float64(value) <= near.high {
			bulk.take(float64(value))
		}
	}
	return bulk
}

const guideSteps = 40

// densityContours returns lines of equal sigma0, each from one edge of a rectangle to another.
func densityContours(salinity, temperature span) (contours []answer.Series) {
	sigma := func(salinity, temperature float64) float64 {
		sa := teos10.ReferenceSalinity(salinity)
		return teos10.Sigma0(sa, teos10.ConservativeFromPotential(sa, temperature))
	}
	lightest, densest := sigma(salinity.low, temperature.high), sigma(salinity.high, temperature.low)
	step := roundStep(densest-lightest, 14)
	for n := math.Ceil(lightest / step); n*step < densest; n++ {
		contour := answer.Series{Name: phrase.Plain(math.Round(n*step*1e4) / 1e4), Mark: answer.GuideMark}
		// Density rises almost linearly with salinity, so a few secant steps find the line.
		salinityAt := func(temperature float64) float64 {
			s := salinity.centre()
			for range 3 {
				s = max(0, s+(n*step-sigma(s, temperature))/(sigma(s+1, temperature)-sigma(s, temperature)))
			}
			return s
		}
		// Where the salinities are alike, the line crosses the rectangle within a small part of its height.
		crossing, stride := spanOf[float64](), temperature.width()/guideSteps
		for i := range guideSteps {
			from := temperature.low + float64(i)*stride
			if reach := spanOf([]float64{salinityAt(from), salinityAt(from + stride)}); reach.high >= salinity.low && reach.low <= salinity.high {
				crossing.take(from)
				crossing.take(from + stride)
			}
		}
		for i := 0; i <= guideSteps && !crossing.empty(); i++ {
			at := crossing.low + crossing.width()*float64(i)/guideSteps
			plot(&contour, salinityAt(at), at)
		}
		contours = append(contours, contour)
	}
	return contours
}

// freezingLine is that at the surface, by the formula of Millero (UNESCO 1983), on ITS-90.
func freezingLine(salinity span) answer.Series {
	line := answer.Series{Name: "Freezing at the surface", Mark: answer.GuideMark, Ink: sky, Dashed: true}
	for i := range guideSteps + 1 {
		s := salinity.low + salinity.width()*float64(i)/guideSteps
		plot(&line, s, s*(-0.0575+1.710523e-3*math.Sqrt(s)-2.154996e-4*s)/1.00024)
	}
	return line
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
