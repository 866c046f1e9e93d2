package language

import (
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

const lastContact = "(check in | checked in | phone home | phoned home | call home | called home | ping | pinged | contact | signal | transmission | surfacing | come up | came up | pop up | popped up)"

// idiomTerms say in plainer words what the other files have rules for.
var idiomTerms = []term{
	{"how (toasty | balmy | nippy | freezing | icy | frigid) | (warm | hot | cold) enough (to (swim | dive | snorkel) [in] | for (swimming | diving | snorkelling | snorkeling | a (swim | dip)))", rewording{words: "how warm"}},
	{"lowdown | scoop | gist | recap | synopsis | (quick | key | vital) (facts | stats) | fact (sheet | card) | bio of | backstory | life story", rewording{words: "overview"}},
	{"what [is] up with | whats up with | what [is] the (deal | story) (with | on | of)", rewording{words: "overview of"}},
	{"last " + lastContact, rewording{words: "last report"}},
	{"(latest | most recent) " + lastContact, rewording{words: "latest report"}},
	{"(what [is] | whats) (floating | drifting)", rewording{words: "which floats are"}},
	{"(all time | record) low", rewording{words: "lowest"}},
	{"(all time | record) high", rewording{words: "highest"}},
	{"highs and lows | high and low", rewording{words: "maximum and minimum"}},
	{"how (big | large) is the (fleet | array) | (fleet | array) size | size of the (fleet | array)", rewording{words: "number of floats"}},
	{"(what | which) (regions | seas | areas | places | waters) (do you (cover | have [data (for | on | from)]) | are covered | have data | does (the | your) data cover)", rewording{words: "number of profiles by sea"}},
	{"(what | which) oceans (do you (cover | have [data (for | on | from)]) | are covered | have data | does (the | your) data cover)", rewording{words: "number of profiles by ocean"}},
	{"when was (the | your) (data | database | dataset) [last] updated | (newest | latest | most recent | oldest | earliest) data (you have | do you have | available) | " +
		"when does (the | your) data (start | begin | end | stop) | how current is (the | your) data", rewording{words: "data coverage"}},
	{"(percentage | percent | fraction | proportion | share | %) of [the] (good | bad | flagged) $data", rewording{words: "quality report"}},
	{"[only] good [qc | quality] flags | good qc | flagged [as] good | qc good | good (ones | stuff)", rewording{words: "good data"}},
	{"± | + [/] - | + / | plus or minus", rewording{words: "±"}},
	{"[the] year before last", rewording{words: "2 years ago"}},
	{"[the] month before last", rewording{words: "2 months ago"}},
	{"[the] week before last", rewording{words: "2 weeks ago"}},
	{"christmas [day] | xmas", rewording{words: "25 december"}},
	{"christmas eve", rewording{words: "24 december"}},
	{"new year+s day", rewording{words: "1 january"}},
	{"new year+s eve", rewording{words: "31 december"}},
	{"as a function of", rewording{words: "vs"}},
	{"(going | dating | all the way) back to", rewording{words: "since"}},
	{"i (meant | mean) | rather | make (it | that) | (go | switch | change) back to | (switch | swap) [it | that] [over] (to | for) | let us (try | do)", rewording{words: "instead"}},
	{"(no | nope | oops | wait | no wait) [,] (i (meant | mean | said | want | wanted) | make (it | that) | use | actually | sorry)", rewording{words: "instead"}},
	{"baseline | base period | reference period", puzzle{"An anomaly's baseline is every year that is loaded, but two periods can be compared.", []string{""}}},
	{"(taper+s | tail+s | trail+s) off | decay+s", rewording{words: "decreases"}},
	{"(deeper | further | farther | lower) down", rewording{words: "with depth"}},
	{"waterfall [plot]", chart(intent.ProfileChart)},
	{"oxycline [depth]", puzzle{"It is not computed, but the profile shows it.", []string{"oxygen with depth"}}},
	{"(nutricline | nitracline) [depth]", puzzle{"It is not computed, but the profile shows it.", []string{"nitrate with depth"}}},
	{"halocline [depth]", puzzle{"It is not computed, but the profile shows it.", []string{"salinity with depth"}}},
	{"pycnocline [depth]", puzzle{"It is not computed, but the profile shows it.", []string{"density with depth"}}},
	{"with (error bars | [a | its | the] (confidence interval+s | uncertainty | uncertainties)) | and (its | the) (confidence interval | uncertainty) | [statistically] significant+ly",
		assuming(padding{}, "", "A trend comes with its confidence interval, and a mean with its spread.")},
	{"linear (regression | fit) | trend line | trendline | best fit line | least squares (fit | slope)", rewording{words: "trend"}},
	{"regress | regression [of] | pearson [r | correlation] | correlation coefficient | co vary | co varies | covaries | covariation", rewording{words: "correlation"}},
	{"(r | r 2 | r squared) between", rewording{words: "correlation between"}},
	{"hot spot+s | hotspot+s | warm (spot+s | patches)", rewording{words: "map of temperature"}},
	{"cold (spot+s | patches)", rewording{words: "map of temperature"}},
	{"[on a] 1 [$degrees] (x | by) 1 [$degrees] grid | [at | on a] 1 $degrees (resolution | grid) | on a grid", rewording{words: "gridded"}},
	{"(by | per | each) hemisphere | both hemispheres", rewording{words: "northern hemisphere vs southern hemisphere"}},
	{"quarterly | (by | per | each) quarter | decadal | (by | each) decade", puzzle{"Values can be split by month, by season or by year.", []string{"by month", "by season", "by year"}}},
	{"(still | currently | actively) (sending | returning | collecting | delivering | profiling | sampling | going | drifting | floating | diving) [data] | up and running | online", rewording{words: "active"}},
	{"heard from | surfaced | checked in | phoned home | pinged", rewording{words: "reported"}},
	{"(count | tally | add) up | num [of]", rewording{words: "number of"}},
	{"fluorometer+s", rewording{words: "chlorophyll sensor"}},
	{"w / o 2", rewording{words: "with o 2"}},
	{"[algal | algae | plankton | phytoplankton | spring] bloom+s", assuming(implied(catalog.Chlorophyll), "variables", "Chlorophyll stands for a bloom.")},
	{"(low | short | poor) (on | in) oxygen | starved of oxygen | oxygen starved | dead zone+s", rewording{words: "hypoxic"}},
	{"suboxic | suboxia | anoxic | anoxia", oxygenUnder(5, "Suboxic or anoxic, which floats cannot tell apart,")},
	{"how much heat [energy] | heat (stored | storage) | stored heat", named(catalog.HeatContent)},
	{"(cyclone | hurricane | typhoon) fuel | fuel for (cyclones | hurricanes | typhoons)", named(catalog.CycloneHeatPotential)},
	{"a (hot | warm | cold | cool) (year | month | one)", rewording{words: "temperature anomaly"}},
	{"(departure+s | deviation+s) from [the | its] (long term | climatological | seasonal) (mean | average | norm) | (than | above | below | from) the norm | out of the ordinary | off from normal", anomaly{}},
	{"than (it | they) used to be | than (before | in the past)", rewording{words: "trend"}},
	{"aaiw | nadw | aabw | samw | (antarctic | north pacific) intermediate water | north atlantic deep water | antarctic bottom water | mode water", report(intent.WaterMasses)},
	{"longest (record | running | serving | lived | history)", assuming(ordering{intent.OrderByCount, true}, "order", "The longest record is taken as the most profiles.")},
	{"jamstec", assuming(institutions{[]string{"JMA"}}, "institutions", "JAMSTEC's floats are among those whose data centre is JMA.")},
	{"scripps | whoi | pmel | mbari | soccom", puzzle{"Floats are known by their data centre, which is AOML for all of the United States.", []string{"AOML"}}},
	{"euro argo | (european | german | italian | spanish | dutch | norwegian) (floats | argo floats)", puzzle{"Floats are known by their data centre, which is Coriolis for most of Europe.", []string{"Coriolis floats"}}},
	{"absolute salinity", puzzle{"Salinity is given on the practical scale, about 0.17 under the absolute value in g/kg.", []string{"salinity"}}},
	{"uncorrected | unadjusted | uncalibrated", puzzle{"Adjusted values are used wherever Argo has them.", []string{"real-time", "raw"}}},
	{"buoyancy frequency | brunt vaisala [frequency]", puzzle{"It is not computed, but the profile of density shows the same layering.", []string{"vertical density"}}},
}

// idiomRules run before the numbers are claimed, and idiomTailRules once the places and the times are whole.
var (
	idiomRules = []rule{
		{"mean and its spread", "(± | + [-]) &<statistic>", func(m *match) any { m.word = "and"; return padding{} }},
		{"one follows another", "(track+s | follow+s | affect+s | influence+s | mirror+s | (go+es | scale+s) with) &<variable>", func(m *match) any {
			if holds[variable](m.last()) {
				return statistic(intent.Correlation)
			}
			return nil
		}},
		{"more of one, less of another", "<comparative> &([<variable> | water+s] (mean+s | have | has | hold+s | contain+s | go+es with | come+s with | imply | implies) <comparative>)", relating},
		{"less of another", "(mean+s | have | has | hold+s | contain+s | go+es with | come+s with | imply | implies) <comparative>", func(m *match) any {
			if !slices.ContainsFunc(m.before, func(n *node) bool { return n.is(related) }) {
				return nil
			}
			if v := the[comparative](m).variable; v != "" {
				return implied(v)
			}
			return padding{}
		}},
		{"axes", "on [the] (x | y) [axis]", func(m *match) any {
			if holds[variable](m.last()) {
				return chart(intent.Scatter)
			}
			return nil
		}},
		{"with, in short", "w /", func(m *match) any {
			if holds[number](m.last()) || holds[unit](m.last()) {
				return nil
			}
			m.word = "with"
			return padding{}
		}},
		{"n things", "n &<subject>", func(m *match) any {
			if holds[number](m.last()) || holds[unit](m.last()) {
				return nil
			}
			return counting{}
		}},
		{"optodes", "optode+s", func(m *match) any {
			if holds[variable](m.last()) {
				return nil
			}
			return sensors{names: []catalog.Variable{catalog.Oxygen}}
		}},
		{"all the oceans", "(the | all) (three | four | five | 3 | 4 | 5) [major | main] &oceans", func(m *match) any {
			if m.elsewhere(holds[superlative]) {
				return nil
			}
			m.word = "the"
			return padding{}
		}},
		{"who is more", "who &([is] (<comparative> | <superlative>))", constant(padding{})},
	}
	idiomTailRules = []rule{
		{"floats that a country owns", "(belong+s to | belonging to | from) [the] <place> !(in | to | and | <proximity>) | <place> &([argo] <subject>)", func(m *match) any {
			last := m.nodes[len(m.nodes)-1]
			possessive := last.word != "" && last.end-last.start == len(last.word)+len("'s")
			if noun, _ := valueOf[subject](m.last()); len(m.nodes) == 1 && !possessive || len(m.nodes) > 1 && noun.of != intent.Floats {
				return nil
			}
			if centres := m.centresOf(the[place](m).name); !m.has("from") && len(m.nodes) > 1 || holds[institutions](&node{value: centres}) {
				return centres
			}
			return nil
		}},
		{"a sea's own water elsewhere", "<place> water", func(m *match) any {
			if the[place](m).Region == "" || !m.next().is("in") || !m.elsewhere(holds[place]) || m.elsewhere(holds[variable]) || m.elsewhere(holds[comparative]) {
				return nil
			}
			return report(intent.WaterMasses)
		}},
		{"whether a float has stopped", "(inactive | dead | retired | silent | defunct | stopped) [<active>]", func(m *match) any {
			if m.elsewhere(holds[floatIDs]) {
				return facts{}
			}
			return nil
		}},
		{"reported last", "(reported | report+s | seen | updated) (last | latest) END", constant(newestFirst)},
		{"nth profile of a float", "<ordinal> (profile | dive | cast)", func(m *match) any {
			if nth := int(the[ordinal](m)); nth > 1 && m.elsewhere(holds[floatIDs]) {
				return cycles{nth, &nth}
			}
			return nil
		}},
		{"likeness", "like &([the] (<floatIDs> | <cycles> | <subject> of | that | this | it)) | (match+es | matching) &(<floatIDs> | <cycles>)", func(m *match) any {
			if !slices.ContainsFunc(m.before, holds[subject]) || m.last().is("would") {
				return nil
			}
			return puzzled(noLikeness)
		}},
		{"distance to the nearest", "(distance+s | how far [away] [is it]) [from | to | of | between]", func(m *match) any {
			if m.elsewhere(func(n *node) bool { return n.value == nearestFirst }) && !holds[ranking](nodeAt(m.before, len(m.before)-2)) {
				return padding{}
			}
			return nil
		}},
		{"how far from usual", "how (far | much) [off] &(<anomaly>)", constant(padding{})},
		{"part of a season, spelt out", "(early | mid | late | peak) <window> &([,] (<window> | <period>))", constant(padding{})},
		{"part of a season", "(early | mid | late) <window>", readSeasonPart},
		{"how groups differ", "(how | do) [do | does] [the] <category> &(<comparison> | <change>)", func(m *match) any {
			if !m.has("oceans", "seas", "basins", "regions", "seasons", "years", "months", "ocean basins") {
				return nil
			}
			return m.group(false)
		}},
		{"lifting a filter", "<negation> [the] (date+s | time | period | year | place | region | location | depth | sensor+s | <sensors> | <variable> | <comparator> | threshold | mode | <modes> | float | institution) " +
			"(filter+s | limit+s | restriction+s | constraint+s | requirement+s | condition | part | bit) | " +
			"(drop | remove | forget | ignore | clear) the (date+s | period | year | place | region | location | depth | threshold) END", func(m *match) any {
			switch {
			case m.has("depth"):
				return unfiltered("depths")
			case m.has("sensor", "sensors") || len(all[sensors](m)) > 0:
				return unfiltered("sensors")
			case m.has("threshold") || len(all[variable](m))+len(all[comparator](m)) > 0:
				return unfiltered("conditions")
			case m.has("mode") || len(all[modes](m)) > 0:
				return unfiltered("dataModes")
			case m.has("float"):
				return unfiltered("floats")
			case m.has("institution"):
				return unfiltered("institutions")
			case m.has("place", "region", "location"):
				return unfiltered("places")
			}
			return unfiltered("periods")
		}},
		{"the period after", "[the] (following | next | subsequent) (year | month) | the (year | month) after [that | it] END", func(m *match) any {
			if m.Previous == nil || len(m.Previous.Intent.Periods) != 1 || m.Previous.Intent.Periods[0].Start == nil || m.Previous.Intent.Periods[0].End == nil {
				return nil
			}
			earlier := m.Previous.Intent.Periods[0]
			if later := (period{start: m.step().from(earlier.Start.Time, 1), end: m.step().from(earlier.End.Time, 1)}); !later.start.Before(earlier.End.Time) {
				return later
			}
			return nil
		}},
	}
)

// related is the word of the first half of "do warmer waters hold less oxygen", which asks for a correlation.
const related = "~related"

func relating(m *match) any {
	m.word = related
	if v := the[comparative](m).variable; v != "" {
		return implied(v)
	}
	return padding{}
}
