package language

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// node is a stretch of the question: one token at first, and then whatever the lexicon and the rules make of it.
type node struct {
	// word is the normalised text of a token or of a phrase of the lexicon. It is empty in what a rule built.
	word string
	// start and end count code points.
	start, end int
	// value is the meaning, or nil for a plain word. Its type's name is the node's kind.
	value any
	kind  string
	notes []note
	// afterStop is set on the token that follows a full stop or the like.
	afterStop bool
	// opens has a bit for each rule that can start here.
	opens big.Int

	// The assembly sets these.
	index   int
	used    bool
	negated bool
	doubted bool
}

// note is an assumption that a reading rests on. A guess also lowers its confidence.
type note struct {
	intent.Assumption
	guess bool
}

func newNote(field string, guess bool, format string, args ...any) note {
	return note{intent.Assumption{Field: field, Text: fmt.Sprintf(format, args...)}, guess}
}

func (n *node) mean(value any) {
	n.value, n.kind = value, reflect.TypeOf(value).Name()
}

func (n *node) is(words ...string) bool { return n != nil && slices.Contains(words, n.word) }

// valueOf returns a node's value when it is a T. The node may be nil.
func valueOf[T any](n *node) (value T, ok bool) {
	if n != nil {
		value, ok = n.value.(T)
	}
	return value, ok
}

func holds[T any](n *node) bool {
	_, ok := valueOf[T](n)
	return ok
}

// puzzle is a stretch that was recognised but cannot be read one way.
type puzzle struct {
	reason string
	// options are other words for the stretch, the likeliest first.
	options []string
}

func puzzled(reason string) puzzle { return puzzle{reason: reason} }

// roles lists every kind of node, with the part that it plays in a reading.
var roles = func() map[string]answer.Role {
	byKind := map[string]answer.Role{}
	for role, values := range map[answer.Role][]any{
		answer.RoleSubject:   {subject{}, report(""), facts{}, deployment{}, overview{}, floatCheck{}, heatwaves{}, theAtlas{}},
		answer.RoleVariable:  {variable{}, howDeep{}, method{}, gridChoice{}},
		answer.RoleStatistic: {statistic(""), counting{}, change{}, anomaly{}, comparison{}, comparative{}, spread{}},
		answer.RolePlace:     {place{}, compass(""), coordinate{}, extent{}, point{}, here{}, proximity{}},
		answer.RoleTime:      {window{}, day{}, date{}, period{}, previous{}, recency{}, active{}, straddle{}, silence{}},
		answer.RoleDepth:     {layers{}},
		answer.RoleFloat:     {floatIDs{}, cycles{}, sensors{}, institutions{}, model(""), direction(""), reference{}},
		answer.RoleCondition: {number{}, ordinal(0), numeral(0), unit{}, quantity{}, quantities{}, comparator{}, bound{}, negation{}, likeness{}},
		answer.RoleQuality:   {quality(""), modes{}, flags{}, badData{}},
		answer.RoleGrouping:  {category(""), grouping{}},
		answer.RoleOrder:     {superlative{}, ordering{}, ranking{}, limit{}},
		answer.RoleChart:     {chart(""), track{}, export{}},
		answer.RoleFiller:    {unfiltered(""), padding{}, restart{}},
		answer.RoleUnknown:   {puzzle{}, beyond{}},
	} {
		for _, value := range values {
			byKind[reflect.TypeOf(value).Name()] = role
		}
	}
	return byKind
}()
