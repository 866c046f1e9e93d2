package sketch

import (
	"math"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

func profile(series ...answer.Series) []answer.Chart {
	return []answer.Chart{{Kind: intent.ProfileChart, X: answer.Axis{Label: "Temperature", Unit: "°C"}, Y: answer.Axis{Label: "Depth", Reversed: true}, Series: series}}
}

func TestDepthGrowsDownwardsAndAGapStaysOne(t *testing.T) {
	gap := answer.Number(math.NaN())
	line := answer.Series{Mark: answer.LineMark, X: []answer.Number{28, 28, gap, 4, 4}, Y: []answer.Number{0, 400, 1000, 1600, 2000}}
	lines := strings.Split(Of(profile(line), 34), "\n")
	for row, want := range map[int]string{1: "       0┤" + strings.Repeat(" ", 23) + "⢸", 6: "        │", 12: "    2000┤⡇", 14: "         4" + strings.Repeat(" ", 21) + "28"} {
		if lines[row] != want {
			t.Errorf("row %d is %q, want %q", row, lines[row], want)
		}
	}
	for name, drawn := range map[string]string{
		"a narrow terminal": Of(profile(line), 20), "two named series": Of(profile(line, line), 80), "no series": Of(profile(), 80),
		"one point": Of(profile(answer.Series{Mark: answer.PointsMark, X: line.X[:1], Y: line.Y[:1]}), 80),
	} {
		if drawn != "" {
			t.Errorf("%s gives\n%s", name, drawn)
		}
	}
}
