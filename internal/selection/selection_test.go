package selection_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/selection"
)

func TestParseSpan(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-01-01 2025-01-01":  {"2024", " 2024 "},
		"2024-02-01 2024-03-01":  {"2024-02", "2024/2", "02/2024", "feb 2024", "February 2024"},
		"2024-02-29 2024-03-01":  {"2024-02-29", "2024/2/29", "2024.02.29", "20240229", "29 Feb 2024", "29-FEB-2024", "February 29, 2024"},
		"2024-02-29 2024-02-29":  {"2024-03-01T03:00:00+05:30", "2024-02-29 06:00:00"},
		"day or the month first": {"03/04/2023", "3.4.23"},
		"not a year":             {"", "24", "2023-02-29", "last year"},
	} {
		for _, text := range spellings {
			start, end, err := selection.ParseSpan(text)
			if got := fmt.Sprint(start.Format(time.DateOnly), " ", end.Format(time.DateOnly), " ", err); !strings.Contains(got, want) {
				t.Errorf("%q: %s", text, got)
			}
		}
	}
}

func TestParseBox(t *testing.T) {
	for _, text := range []string{"170,-10.5,-170,10", "170 -10.5 -170 10", "[170; −10.5; −170; 10]", "170°E, 10.5°S, 170w, 10n"} {
		if box, err := selection.ParseBox(text); err != nil || *box != (geo.Box{West: 170, South: -10.5, East: -170, North: 10}) {
			t.Errorf("%q: %v, %v", text, box, err)
		}
	}
	for _, text := range []string{"1,2,3", "10N,50E,20N,70E", "-10W,0,10,10", "50,5;0;78;26"} {
		if box, err := selection.ParseBox(text); err == nil {
			t.Errorf("%q: %v", text, box)
		}
	}
}

func TestWords(t *testing.T) {
	day := func(month time.Month, day int) *intent.Time {
		return intent.At(time.Date(2024, month, day, 0, 0, 0, 0, time.UTC))
	}
	for _, c := range []struct {
		selection          selection.Selection
		description, flags string
	}{
		{selection.Selection{Everything: true}, "Everything", "--everything"},
		{selection.Selection{Region: "Arabian Sea", Since: day(1, 1)}, "Arabian Sea, 2024 onwards", `--region "Arabian Sea" --since 2024`},
		{selection.Selection{Since: day(3, 1), Until: day(7, 1)}, "March 2024 to June 2024", "--since 2024-03 --until 2024-06"},
		{selection.Selection{Floats: []string{"13857", "1902671"}, Biogeochemical: true}, "Floats 13857 and 1902671, biogeochemical only", "--float 13857,1902671 --biogeochemical"},
		{selection.Selection{Region: "Bob's $HOME"}, "Bob's $HOME", `--region 'Bob'\''s $HOME'`},
	} {
		if s := c.selection; s.String() != c.description || s.Command() != "floatchat sync "+c.flags {
			t.Errorf("%q, %q", s, s.Command())
		}
	}
}
