package starters

import (
	"fmt"
	"strings"

	"floatchat/internal/intent"
	"floatchat/internal/phrase"
	"floatchat/internal/slicex"
)

// topics returns, for each sort of question, its wordings in the order in which to try them. Each sort gives another kind of chart.
func (s survey) topics() [][]string {
	// Each topic starts at another sea, so that they do not all name one.
	ofSeas := func(first int, word func(sea) string) (wordings []string) {
		for i := range s.seas {
			wordings = append(wordings, word(s.seas[(first+i)%len(s.seas)]))
		}
		return wordings
	}
	ofFloats := func(wmos []string, format string) []string {
		return slicex.Map(wmos, func(wmo string) string { return fmt.Sprintf(format, wmo) })
	}
	var comparisons []string
	for i := 1; i < len(s.seas); i++ {
		comparisons = append(comparisons, fmt.Sprintf("Compare the surface salinity of %s and %s", s.seas[0].named(), s.seas[i].named()))
	}
	return [][]string{
		ofSeas(0, func(s sea) string {
			return fmt.Sprintf("How warm was %s in %s?", s.named(), s.month.Format("January 2006"))
		}),
		ofSeas(1, func(s sea) string {
			return fmt.Sprintf("How deep was the mixed layer in %s each month of %d?", s.named(), s.year)
		}),
		ofFloats(s.floats, "Where has float %s been?"),
		ofSeas(2, func(s sea) string { return fmt.Sprintf("Show a T-S diagram of %s in %d", s.named(), s.year) }),
		ofFloats(s.oxygenFloats, "Show the oxygen profiles of float %s"),
		comparisons,
	}
}

// named gives the sea its article, if it takes one.
func (s sea) named() string {
	return strings.TrimPrefix(phrase.English.In(intent.Place{Region: s.name}), "in ")
}
