package language

import (
	"slices"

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
		{"lifting a filter", "<negation> [the] (date+s | time | period | year | place | region | location | depth) (filter+s | limit+s | restriction+s | constraint+s) | " +
			"(drop | remove | forget | ignore | clear) the (date+s | period | year | place | region | location | depth) END", func(m *match) any {
			switch {
			case m.has("depth"):
				return unfiltered("depths")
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
