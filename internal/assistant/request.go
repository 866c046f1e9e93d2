package assistant

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/language"
	"floatchat/internal/llm"
)

const (
	// maxName is the most characters in a conversation's name or title.
	maxName = 200
	// DefaultDeadline is how long a run may work on the data, and MaxDeadline the most that a request can ask for.
	DefaultDeadline = 30 * time.Second
	// MaxDeadline is the longest that a request may set.
	MaxDeadline = time.Hour
)

// Request is a question in words, an Intent, or both.
type Request struct {
	Question string `json:"question"`
	// Intent is run as it is, in place of a reading of the words. With a Question, it is the reading that the user picked.
	Intent *intent.Intent `json:"intent"`
	// Pick, counted from 1, picks one of the interpretations that the Question is given.
	Pick int `json:"pick"`
	// ConversationID starts or continues the conversation of that name. Without one, the question stands alone.
	ConversationID string `json:"conversationId"`
	// Now sets the clock for relative words. The zero time means the context's clock.
	Now time.Time `json:"now"`
	// Here is the point that "here" and "near me" mean.
	Here *geo.Point `json:"here"`
	// Place is what "this area" or "the track" means, and the place of a question that names none.
	Place *intent.Place `json:"place"`
	// DeadlineSeconds replaces DefaultDeadline.
	DeadlineSeconds *float64 `json:"deadlineSeconds"`
	// Refine looks for better data when there is little. What nil means depends on how the request is made.
	Refine *bool `json:"refine"`
	// Engine overrides the planner's choice.
	Engine answer.Engine `json:"engine,omitempty"`
	// Explain gives the plan without running it.
	Explain bool `json:"explain"`
	// NoCharts spares the drawing of charts that nobody will see.
	NoCharts bool `json:"-"`
	// Chart replaces the chart that the words or the Intent name.
	Chart intent.ChartKind `json:"-"`
	// Model reads the question if the grammar is unsure of it.
	Model llm.Choice `json:"-"`
}

func (r Request) validate() error {
	switch length := utf8.RuneCountInString(r.Question); {
	case length > language.MaxQuestionLength:
		return fault.Invalid("The question has %d characters, and the limit is %d.", length, language.MaxQuestionLength)
	case strings.TrimSpace(r.Question) == "" && r.Intent == nil:
		return fault.Invalid("The question is empty.").Suggest("How warm was the Arabian Sea last month?")
	case r.DeadlineSeconds != nil && !(*r.DeadlineSeconds >= 0.001 && *r.DeadlineSeconds <= MaxDeadline.Seconds()):
		return fault.Invalid("A deadline is from 0.001 to %.0f seconds.", MaxDeadline.Seconds())
	case r.Engine != "" && r.Engine != answer.StoreEngine && r.Engine != answer.TrinoEngine:
		return fault.Invalid("The engine is STORE or TRINO.")
	case r.Pick < 0 || r.Pick > 0 && r.Intent != nil:
		return fault.Invalid("A pick counts from 1, and cannot come with an Intent.")
	case r.Here != nil && !(math.Abs(r.Here.Latitude) <= 90 && math.Abs(r.Here.Longitude) <= 180):
		return fault.Invalid("The point for “here” needs a latitude from -90 to 90 and a longitude from -180 to 180.")
	case r.Intent != nil && r.Place != nil:
		return fault.Invalid("An Intent names its own places, so give the place as one of them.")
	case r.Intent != nil:
		return cmp.Or(intent.Validate(*r.Intent), validateName(r.ConversationID))
	case r.Place != nil:
		return cmp.Or(intent.Validate(intent.Intent{Subject: intent.Profiles, Places: []intent.Place{*r.Place}}), validateName(r.ConversationID))
	}
	return validateName(r.ConversationID)
}

// deadline is zero for none, which is the default when all the data is streamed.
func (r Request) deadline(streams bool) time.Duration {
	switch {
	case r.DeadlineSeconds != nil:
		return time.Duration(*r.DeadlineSeconds * float64(time.Second))
	case streams:
		return 0
	}
	return DefaultDeadline
}

func validateName(name string) error {
	if !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxName {
		return fault.Invalid("A conversation's name or title is text of at most %d characters.", maxName)
	}
	return nil
}

type clockKey struct{}

// WithClock fixes the time for the requests that give none.
func WithClock(ctx context.Context, now time.Time) context.Context {
	return context.WithValue(ctx, clockKey{}, now)
}

// Clock returns the time that a request goes by: its own, or else the context's, or else the real one.
func Clock(ctx context.Context, given time.Time) time.Time {
	fixed, _ := ctx.Value(clockKey{}).(time.Time)
	for _, now := range []time.Time{given, fixed} {
		if !now.IsZero() {
			return now.UTC()
		}
	}
	return time.Now().UTC().Truncate(time.Second)
}
