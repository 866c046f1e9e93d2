package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/language"
	"floatchat/internal/memory"
	"floatchat/internal/user"
)

// lesson is a remembered reading. Its dates are those that the question's words meant at the time.
type lesson struct {
	Intent intent.Intent `json:"intent"`
	At     time.Time     `json:"at"`
}

// questionKey is the same for questions that differ only in case, spacing and closing punctuation.
func questionKey(question string) string {
	return strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(question)), " "), " ?.!？。।")
}

// standsAlone reports whether the words mean the same in any conversation and at any point on the map.
func (w *work) standsAlone(u *understanding) bool {
	return !u.FollowUp && w.request.Here == nil && w.request.Place == nil
}

func (w *work) remember(ctx context.Context, u *understanding, utility float64) error {
	if !w.standsAlone(u) || user.Of(ctx).IsAnonymous() {
		return nil
	}
	value, err := json.Marshal(lesson{Intent: u.Intent, At: w.request.Now})
	if err != nil {
		return err
	}
	return w.Memory.Remember(ctx, user.Of(ctx).ID, memory.Entry{
		Kind: memory.Reading, Key: questionKey(w.request.Question), Summary: w.parser().Print(u.Intent), Value: value, Utility: utility,
	})
}

func (w *work) recall(ctx context.Context, u *understanding) error {
	entry, err := w.Memory.Recall(ctx, user.Of(ctx).ID, memory.Reading, questionKey(w.request.Question))
	if err != nil || entry == nil || !w.standsAlone(u) {
		return err
	}
	in, usable := w.today(*entry)
	if !usable {
		return nil
	}
	u.adopt(in, answer.FromMemory, entry.Utility,
		intent.Assumption{Field: "subject", Text: "This question was read before, and is remembered to mean: " + w.parser().Print(in)})
	return w.Memory.Reinforce(ctx, user.Of(ctx).ID, *entry)
}

// today returns a remembered reading with the dates that its words mean now.
// It reports false when they cannot be told: "last month" must never be answered with an old month.
func (w *work) today(entry memory.Entry) (in intent.Intent, usable bool) {
	var l lesson
	if json.Unmarshal(entry.Value, &l) != nil || intent.Validate(l.Intent) != nil {
		return in, false
	}
	then, now := w.candidates(entry.Key, l.At), w.candidates(entry.Key, w.request.Now)
	renew := func(of func(intent.Intent) []intent.Period) []intent.Period {
		periods := of(l.Intent)
		if i := slices.IndexFunc(then, func(c intent.Intent) bool { return reflect.DeepEqual(of(c), periods) }); i >= 0 && len(then) == len(now) && len(periods) > 0 {
			return of(now[i])
		}
		sameDay := l.At.Truncate(24 * time.Hour).Equal(w.request.Now.Truncate(24 * time.Hour))
		usable = usable && (sameDay || !slices.ContainsFunc(periods, func(p intent.Period) bool { return !datedIn(entry.Key, p) }))
		return periods
	}
	in, usable = l.Intent, true
	in.Periods = renew(func(c intent.Intent) []intent.Period { return c.Periods })
	if in.SilentDuring != nil {
		in.SilentDuring = &renew(func(c intent.Intent) []intent.Period {
			return []intent.Period{*cmp.Or(c.SilentDuring, &intent.Period{})}
		})[0]
	}
	if in.Exclude != nil {
		in.Exclude.Periods = renew(func(c intent.Intent) []intent.Period { return cmp.Or(c.Exclude, &intent.Exclusions{}).Periods })
	}
	return in, usable
}

// candidates returns every reading that the grammar considers for a question at a time.
func (w *work) candidates(question string, now time.Time) []intent.Intent {
	result := w.parser().Parse(question, language.Context{Now: now})
	all := []intent.Intent{result.Intent}
	for _, offer := range result.Suggestions {
		all = append(all, *cmp.Or(offer.Intent, &intent.Intent{}))
	}
	return all
}

// datedIn reports whether the question spells out the year of each of a period's bounds.
func datedIn(question string, p intent.Period) bool {
	named := func(t time.Time) bool { return strings.Contains(question, strconv.Itoa(t.Year())) }
	return (p.Start == nil || named(p.Start.Time)) && (p.End == nil || named(p.End.Add(-time.Second)) && intent.StartsDay(p.End.Time))
}

// examples returns the few remembered readings that share the most words with the question.
func (w *work) examples(ctx context.Context) (examples []answer.Suggestion, err error) {
	const most = 3
	entries, err := w.Memory.List(ctx, user.Of(ctx).ID, memory.Reading)
	words := strings.Fields(questionKey(w.request.Question))
	shared := func(e memory.Entry) int {
		return len(slices.DeleteFunc(strings.Fields(e.Key), func(word string) bool { return len(word) < 4 || !slices.Contains(words, word) }))
	}
	entries = slices.DeleteFunc(entries, func(e memory.Entry) bool { return shared(e) == 0 })
	slices.SortStableFunc(entries, func(a, b memory.Entry) int { return cmp.Compare(shared(b), shared(a)) })
	for _, entry := range entries[:min(most, len(entries))] {
		if in, usable := w.today(entry); usable {
			examples = append(examples, answer.Suggestion{Question: entry.Key, Intent: &in})
		}
	}
	return examples, err
}
