package export

import (
	"encoding/json"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

const simulatedNotice = "Simulated data, not real measurements."

// About is what a file says of itself, where its format has room.
type About struct {
	Title     string `json:"title"`
	Simulated bool   `json:"simulated"`
	// Answer is the text of the answer that the data is of.
	Answer    string         `json:"answer"`
	Warnings  []string       `json:"warnings"`
	Intent    *intent.Intent `json:"intent"`
	Now       time.Time      `json:"now"`
	Citations []string       `json:"citations"`
}

func aboutAnswer(title string, a *answer.Answer, now time.Time) About {
	about := About{
		Title: title, Simulated: a.Simulated, Answer: a.Text, Warnings: []string{},
		Intent: a.Intent, Now: now.UTC(), Citations: append([]string{}, a.Citations...),
	}
	if a.Simulated {
		about.Title += ". " + simulatedNotice
	}
	for _, warning := range a.Warnings {
		about.Warnings = append(about.Warnings, warning.Text)
	}
	return about
}

// metadata is the About with the columns, as one JSON object.
func (d *Dataset) metadata() ([]byte, error) {
	return json.Marshal(struct {
		About
		Columns []field `json:"columns"`
	}{d.about, d.fields})
}

type note struct{ name, text string }

// notes is the About as lines of text, without the empty ones.
func (a About) notes() (notes []note, err error) {
	encoded, err := json.Marshal(a.Intent)
	for _, n := range []note{
		{"title", a.Title}, {"answer", a.Answer}, {"warnings", strings.Join(a.Warnings, " ")},
		{"intent", string(encoded)}, {"now", a.Now.Format(time.RFC3339)}, {"citation", strings.Join(a.Citations, " ")},
	} {
		if n.text != "" {
			notes = append(notes, n)
		}
	}
	return notes, err
}
