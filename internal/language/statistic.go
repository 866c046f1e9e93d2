package language

import (
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

type (
	statistic intent.Statistic
	// spread is "range": the least and the greatest.
	spread   struct{}
	counting struct{}
	// change is movement through time, or along whatever else the question names.
	change struct {
		variable catalog.Variable
		// sign is 1 for a rise, -1 for a fall and 0 for either.
		sign int
		// trend is set when the words can only mean a lasting change.
		trend bool
		// loose is set by "vary", which may mean no more than spread.
		loose bool
	}
	anomaly struct{}
	// comparison is "compare" or "versus".
	comparison struct{ difference bool }
)

func drift(v catalog.Variable, sign int) change { return change{variable: v, sign: sign, trend: true} }

var statisticTerms = []term{
	{"mean+s | average+s | averaged | avg | typical | typically | on the whole | normal | usual | usually | normally", statistic(intent.Mean)},
	{"(balanced | area weighted | weighted) (mean | average)", statistic(intent.BalancedMean)},
	{"median+s | 50 th percentile | middle value", statistic(intent.Median)},
	{"min | minimum+s | minima | minimal", statistic(intent.Min)},
	{"max | maximum+s | maxima | maximal | peak+s | peaked", statistic(intent.Max)},
	{"standard deviation+s | std [dev | deviation] | stddev | stdev | sd | variability | spread | how [widely] (variable | spread out | scattered | consistent) | dispersion | st dev", statistic(intent.StdDev)},
	{"variance", assuming(statistic(intent.StdDev), "statistic", "The standard deviation is given; the variance is its square.")},
	{"correlation+s | correlate+s | correlated | relationship | relation | related | relate+s | linked | link | associated | association | connection | connected | covary | (go | move | vary) together | depend+s on", statistic(intent.Correlation)},
	{"range+s | extremes", spread{}},
	{"(summary | descriptive | basic) (statistics | stats)", rewording{words: "mean , median , minimum , maximum , stddev"}},
	{"percentile+s | quantile+s | quartile+s | sum | skewness", puzzle{"It is not among the statistics that are computed.", []string{"median", "mean"}}},
	{"% | percent | percentage | fraction | proportion | share of", puzzle{"A share is not computed, but each count can be asked for.", []string{"number of"}}},
	{"how (many | often) | [total] (number | numbers | no) of | count+s | tally | headcount", counting{}},

	{"[long term | linear] trend+s | trending | rate of change | slope | tendency | how (fast | quickly | rapidly) | at what rate | rate of", change{trend: true}},
	{"[going | gone | go | went] (up or down | down or up) | (getting | becoming) (better or worse | worse or better) | on the (rise | decline) | (upward | downward) trend+s", change{trend: true}},
	{"change+s | changed | changing | shift | shifted", change{}},
	{"vary | varies | varied | varying | variation+s | fluctuate+s | fluctuated | fluctuation+s | evolve+s | evolved | evolution", change{loose: true}},
	{"increase+s | increased | increasing | rise+s | risen | rising | rose | (going | gone) up | growing | grown | deepen+s | deepening | deepened", change{sign: 1, trend: true}},
	{"decrease+s | decreased | decreasing | decline+s | declined | declining | falling | fallen | dropping | dropped | (going | gone) down | shoaled | shoaling | losing", change{sign: -1, trend: true}},
	{"(warming | warmed | heating | heated) [up]", drift(catalog.Temperature, 1)},
	{"(cooling | cooled) [down]", drift(catalog.Temperature, -1)},
	{"freshen+s | freshening | freshened", drift(catalog.Salinity, -1)},
	{"salinification", drift(catalog.Salinity, 1)},
	{"deoxygenation | deoxygenating", drift(catalog.Oxygen, -1)},
	{"acidification | acidifying", drift(catalog.PH, -1)},

	{"anomaly | anomalies | anomalous | anomalously | unusual | unusually | abnormal | abnormally | (departure+s | deviation+s | depart+s | departed | deviate+s | deviated | differ+s | differed | different) from [the | its] [long term | climatological | seasonal | usual] (normal | average | mean | climatology | norm) | " +
		"(than | above | below | vs | versus | (compared | relative) (to | with)) [the] [long term] (usual | normal | climatology) | " +
		"from (normal | usual) | than [the] [long term] average | (above | below) average | (compared | relative) (to | with) the long term (average | mean)", anomaly{}},
	{"compare+s | compared | comparing | comparison | contrast | $versus | beside | alongside | side by side | relative to | stack+s up | measure+s up | as opposed to | against each other | head to head", comparison{}},
	{"difference+s | differ+s | differed | gap | how (different | similar) | different from", comparison{difference: true}},
}
