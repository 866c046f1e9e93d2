package narrate

import (
	"fmt"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
)

func (s story) definitions() (definitions []answer.Definition) {
	in := s.in
	if in.Report == intent.Overview {
		in = operator.OverviewOf(in)
	}
	define := func(when bool, term, text string) {
		if when {
			definitions = append(definitions, answer.Definition{Term: term, Text: text})
		}
	}
	variables := in.UsedVariables()
	if slices.Contains(in.Variables, catalog.MixedLayerDepth) && !slices.Contains(variables, catalog.MixedLayerResolution) && s.in.Report == "" {
		variables = append(variables, catalog.MixedLayerResolution)
	}
	for _, variable := range variables {
		define(true, variable.Entry().Label, definitionOf(variable.Entry(), in.Method.Science()))
	}
	layered := slices.ContainsFunc(in.Depths, func(d intent.Depth) bool { return !d.IsLevel() }) && slices.ContainsFunc(in.Variables, catalog.Variable.HasDepth)
	define(layered && !in.Statistic.IsExtreme() && in.Statistic != intent.Count && !in.GroupedBy(intent.ByDepth), "layer mean",
		"Each profile's thickness-weighted mean over the layer. A profile that does not span the layer gives none.")
	define(in.Statistic == intent.BalancedMean, "balanced mean",
		"The mean within each 1° cell and month, then over each month's cells by area, then over the months.")
	define(in.Statistic == intent.Trend, "trend",
		"The least-squares slope of the monthly means with the seasonal cycle removed. Its 95% interval allows for autocorrelation.")
	define(in.Statistic == intent.Correlation, "correlation",
		"Pearson's r over the profiles that have both values. One float's profiles are not independent, so no significance is given.")
	define(slices.ContainsFunc(s.differences(), func(d answer.Difference) bool { return d.Paired != nil }), "paired difference",
		"Each float's mean in the first period less its mean in the second, averaged over the floats that are in both. Its interval is Student's.")
	define(in.AnomalyBaseline == intent.AtlasBaseline, "anomaly", atlasAnomalyDefinition)
	define(in.Anomaly && in.AnomalyBaseline != intent.AtlasBaseline || in.Report == intent.Unusual, "anomaly",
		"A profile's value less the mean of the loaded profiles within 300 km, for the same calendar month in at least two other years.")
	define(in.Report == intent.Unusual, "score",
		"How unlikely a value is beside its baseline, as a normal deviate. The baseline needs five visits: one float in one year is one. "+
			"From 3 it is unusual; by chance one value in 370 is.")
	define(in.Report == intent.FloatCheck, "neighbours' range",
		"The median of other floats' good values within 300 km, in any year, and three robust standard deviations either side. "+
			"The float's own value is used even where quality control rejects it.")
	define(in.Report == intent.FloatCheck, "lasting departure",
		"A closing run of cycles of which at least five, and four fifths, lie outside the range on the same side. "+
			"It is blamed on the sensor only where three other floats are around.")
	define(in.Report == intent.WaterMasses, "water mass",
		"A box in potential temperature, salinity and depth (Emery 2001), tried at each standard depth. The boxes overlap.")
	return append(definitions, s.searchDefinitions()...)
}

// definitionOf returns the catalog's definition, as the method changes it.
func definitionOf(entry *catalog.Entry, method ocean.Method) string {
	switch method = entry.Setting.Of(method); {
	case method == ocean.Method{} || entry.Variable == catalog.MixedLayerResolution:
		return entry.Definition
	case method.SplineGradients:
		return entry.Definition + " Here the gradient is the slope of a natural cubic spline through those levels."
	case method.OxygenThreshold != 0:
		return fmt.Sprintf("%s Here the limit is %g µmol/kg instead.", entry.Definition, method.OxygenLimit())
	case method.MixedLayerByTemperature:
		return fmt.Sprintf("The depth at which temperature first differs by %g °C, either way, from its value at 10 m.", method.MixedLayerStep())
	default:
		return fmt.Sprintf("The depth at which potential density first exceeds its value at 10 m by %g kg/m³.", method.MixedLayerStep())
	}
}
