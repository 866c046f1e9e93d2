package language

import "floatchat/internal/intent"

type (
	// subject is the word "floats" or "profiles".
	subject struct {
		of     intent.Subject
		plural bool
	}
	report intent.Report
	// facts asks for what is known of a float.
	facts struct{}
	// deployment is the launch of a float, which is one of its facts but no filter.
	deployment struct{}
	// overview asks for the water's state, with no variable named.
	overview struct{}
	// unfiltered names the Intent's field that is to hold no limit: "worldwide", "ever".
	unfiltered string
)

var subjectTerms = []term{
	{"float | buoy | platform | profiler | robot", subject{of: intent.Floats}},
	{"floats | buoys | platforms | profilers | robots | argos | fleet | wmos | (float | wmo | platform) (ids | numbers)", subject{of: intent.Floats, plural: true}},
	{"profile | cast | dive", subject{of: intent.Profiles}},
	{"profiles | casts | dives", subject{of: intent.Profiles, plural: true}},
	{"(float | profile | data) density (map | heatmap) | sampling density", rewording{words: "number of profiles heatmap"}},

	{"(what | which) data (centre+s | center+s)", rewording{words: "which centre"}},
	{"(what | which) data mode+s", rewording{words: "which mode"}},

	{"water mass+es | watermass+es", report(intent.WaterMasses)},
	{"[data] (coverage | availability | inventory) | (what | which | how much) [argo | kind of | kinds of | sort of] data | [is there] any data | is there data | " +
		"(date | time) (range | span) | (what | which) (years | dates | period | time period | variables | parameters) (are | is | do | does) | " +
		"how far back | how (big | large) is (the | your) (dataset | database | archive | collection) | (what [is] | whats) in (the | your | this) (dataset | database | archive | data | system) | " +
		"(what | which) (variables | parameters | measurements | quantities) (do you (support | offer | know [about] | cover | track) | are supported | can (i (ask about | query | get | look at) | you (show [me] | give me | handle))) | how (recent | up to date | old | fresh) is (the | your) data | what is (loaded | available) | what do you have | how well (sampled | covered)", report(intent.Coverage)},

	{"who | built | manufactured | metadata | status | facts | specs | specifications | manufacturer | maker | owner | principal investigator | pi | project | serial number | " +
		"how (old | long) | start | started | begin | began | age | lifetime | lifespan | (what | which) (sensors | instruments | kind | type | sort) | sensors | equipment", facts{}},
	{"deployed | launched | deployment+s | launch | deploy | released", deployment{}},
	{"conditions | overview | summary | summarise | summarize | snapshot | everything | state | statistics | stats | [key | main | major | vital] [ocean | water] (indicators | metrics | signs) | key [ocean] (parameters | variables | numbers | figures) | characteristics | " +
		"parameters | variables | properties | hydrography", overview{}},
}
