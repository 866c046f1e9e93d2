package export

import (
	"errors"
	"strings"
	"testing"

	"floatchat/internal/answer"
)

func TestCSVKeepsTextInertAndMarksSimulatedRows(t *testing.T) {
	var out strings.Builder
	csv := NewCSV(&out)
	err := errors.Join(
		csv.Columns([]answer.Column{{Name: "place"}, {Name: "temperature", Unit: "°C"}, {Name: "profiles"}}, true),
		csv.Row([]any{" =1+1", -0.00001, 3}), csv.Row([]any{`a, "b"`, nil, 0}), csv.Flush())
	const want = "place,temperature,profiles,source\n' =1+1,-0.00001,3,simulated\n\"a, \"\"b\"\"\",,0,simulated\n"
	if err != nil || out.String() != want {
		t.Errorf("%v\n%s", err, out.String())
	}
}
