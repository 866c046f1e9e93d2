package language

import (
	"slices"

	"floatchat/internal/intent"
)

// companions are the words that add nothing once a question has the piece that they go with, as "strong" does beside
// a correlation. Anywhere else they might narrow it, and are not understood.
var companions = []struct {
	piece func(*node) bool
	words map[string]bool
}{
	{meaning(statistic(intent.Correlation)), wordSet(`strong strongly strength weak weakly close closely tight tightly positive positively negative negatively inverse inversely
		coefficient each other another two together linear linearly clear real between good`)},
	{holds[export], wordSet("file files format formatted copy sheet attachment out off write convert downloadable offline")},
	{func(n *node) bool { return holds[quality](n) || holds[modes](n) || holds[flags](n) }, wordSet(`control controlled included include including applied apply applying
		screening screened vetted checks setting settings preset standards stick restrict restricted limit limited`)},
	{meaning(report(intent.QualityReport)), wordSet("problem problems issue issues good many trust wrong concerns errors usable breakdown")},
	{meaning(report(intent.Coverage)), wordSet("good far back many covered big large long complete extensive up")},
	{meaning(nearestFirst), wordSet("close distance distances away near geographically physically very single")},
	{holds[anomaly], wordSet("deviate deviated deviates deviation depart departed departs departure stray strayed far off big large size magnitude strong expected norm")},
	{holds[change], wordSet(`steadily gradually slowly rapidly quickly fast noticeably noticeable measurably measurable clear clearly real sign signs evidence signal
		magnitude size speed pace direction way detect detectable discernible lot substantially considerably secular multi`)},
	{func(n *node) bool { return holds[comparison](n) || holds[comparative](n) }, wordSet(`together side other another each two three match big large size way lot far
		noticeably really pair head versus wins winner`)},
	{func(n *node) bool { return holds[chart](n) || holds[track](n) }, wordSet(`together single combined combine overlaid superimposed colour color coloured colored colourful
		colorful interactive pretty style format axis axes labelled labeled legend shape out up visual visually graphically image`)},
	{holds[floatIDs], wordSet("called named numbered aka life mission career guy little fellow together")},
	{holds[counting], wordSet("up grand far big many")},
	{holds[superlative], wordSet("very single extreme far")},
	{holds[recency], wordSet("very")},
	{holds[period], wordSet("back way calendar course stretch duration over")},
	{holds[window], wordSet("calendar course stretch duration over")},
	{holds[layers], wordSet("down underwater mark horizon slice fixed constant")},
	{holds[grouping], wordSet("split splitting group grouped grouping groups binned bins bin aggregate aggregated separately apart out up basis resolution steps step")},
	{holds[limit], wordSet("many few")},
	{meaning(statistic(intent.Mean)), wordSet("arithmetic plain ordinary straight expect expected")},
}

func meaning(value any) func(*node) bool {
	kind := &node{}
	kind.mean(value)
	return func(n *node) bool { return n.kind == kind.kind && n.value == value }
}

// accompany takes the companions of the pieces that the question has.
func (a *assembly) accompany() {
	for _, c := range companions {
		if !slices.ContainsFunc(a.nodes, c.piece) {
			continue
		}
		for _, n := range a.nodes {
			n.used = n.used || c.words[n.word] && !n.negated && (n.value == nil || n.is("two", "three") && !a.countsThings(n))
		}
	}
}

// countsThings tells the "two" of "two floats" from that of "the two" and "the two seas".
func (a *assembly) countsThings(n *node) bool {
	return !a.at(n.index-1).is("the", "these", "those", "all") || !a.othersCompared() && len(a.in.Floats) < 2 && (a.prior != nil || len(a.in.Variables) < 2)
}
