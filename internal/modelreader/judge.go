package modelreader

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/intent"
)

// draft is a reply as the model wrote it.
type draft struct {
	Words     []struct{ Text, Use string }
	FollowsUp bool
	Intent    json.RawMessage
	Verdict   string
	Controls  map[string]string
}

// review holds one draft against the question.
// A check's error is for the model to repair. A doubt is what no repair could settle, and is for the user.
type review struct {
	*question
	uses map[string][]string // the words behind each field, and those that are filler or unexpressed
	// understood is the grammar's reading, and inherited the previous Intent when the question follows it up.
	understood, inherited fields
	reply                 Reply
}

func (q *question) judge(text json.RawMessage) (Reply, error) {
	var d draft
	if json.Unmarshal(text, &d) != nil {
		return Reply{}, errors.New("it is not one JSON object under the schema")
	}
	r := &review{question: q, uses: map[string][]string{}, understood: fieldsOf(q.Partial)}
	if d.FollowsUp {
		r.inherited = fieldsOf(q.Previous)
	}
	for _, word := range d.Words {
		if !holds(q.words, word.Text, exactly) && !slices.Contains(q.Unexplained, word.Text) {
			return Reply{}, fmt.Errorf("in words, %.60q is not copied from the question", word.Text)
		}
		r.uses[canonicalUse(word.Use)] = append(r.uses[canonicalUse(word.Use)], word.Text)
	}
	r.reply.Unexpressed = r.uses[unexpressed]

	if !passesControls(d.Controls) {
		r.doubt("The model misread words whose meaning is known, so its reading may be wrong.")
	}
	var err error
	switch verdict := strings.ToUpper(d.Verdict); {
	case verdict == outOfScope:
		err = r.checkRefusal()
	case verdict != answerable && verdict != unsure:
		err = fmt.Errorf("the verdict is one of %s, %s and %s", answerable, unsure, outOfScope)
	default:
		if len(r.reply.Unexpressed) > 0 {
			r.doubt("The model could not express %s.", listed(r.reply.Unexpressed))
		}
		if verdict == unsure {
			r.doubt("The model was unsure of its reading.")
		}
		err = r.checkIntent(d.Intent)
	}
	r.reply.Confident = r.reply.Doubt == ""
	return r.reply, err
}

// canonicalUse allows for the providers that do not keep to an enum's letter case.
func canonicalUse(use string) string {
	for _, known := range wordUses() {
		if strings.EqualFold(use, known) {
			return known
		}
	}
	return use
}

func (r *review) doubt(format string, args ...any) {
	r.reply.Doubt = cmp.Or(r.reply.Doubt, fmt.Sprintf(format, args...))
}

// checkRefusal lets a model say no only on account of words that the grammar did not understand either.
func (r *review) checkRefusal() error {
	blamed := wordsOf(strings.Join(r.reply.Unexpressed, " "))
	if len(blamed) == 0 || len(r.Unexplained) > 0 && !overlap(blamed, wordsOf(strings.Join(r.Unexplained, " "))) {
		return fmt.Errorf("%s needs the unexplained words at fault, listed as %s", outOfScope, unexpressed)
	}
	r.reply.OutOfScope = r.reply.Doubt == ""
	return nil
}

func (r *review) checkIntent(text json.RawMessage) error {
	in, err := intent.Decode(text)
	if err != nil {
		return err
	}
	if err := r.groundPlaces(&in); err != nil {
		return err
	}
	if _, _, err := intent.Resolve(in, r.Now); err != nil {
		return err
	}
	read := fieldsOf(&in)
	if err := cmp.Or(r.checkFloats(in), r.checkKept(read), r.checkAdded(read), r.checkUnexplained(read)); err != nil {
		return err
	}
	r.groundNumbers(&in)
	r.reply.Intent = &in
	return nil
}

// checkKept refuses an Intent that loses a constraint. The grammar can misread, so words may replace its values,
// but then the user decides between the two.
func (r *review) checkKept(read fields) error {
	for _, name := range slices.Sorted(maps.Keys(r.understood)) {
		for _, value := range r.understood[name] {
			kept := slices.Contains(read[name], value) || read.has(name, value) && len(r.uses[excludeField]) > 0
			switch {
			case kept || name == subjectField:
			case len(r.uses[name]) > 0 && read.beyond(name, r.understood):
				r.doubt("The model and the grammar read %s differently.", listed(r.uses[name]))
			default:
				return fmt.Errorf("it drops %s from %s, which was understood", value, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.inherited)) {
		lost := slices.ContainsFunc(r.inherited[name], func(value string) bool { return !read.has(name, value) })
		// A chart is chosen afresh for each Intent, and standard quality is the default.
		isDefault := name == "chart" || name == "quality" && r.Previous.Quality == argo.Standard
		if lost && !isDefault && len(r.uses[name]) == 0 && (len(r.understood[name]) == 0 || len(read[name]) == 0) {
			return fmt.Errorf("it follows up the previous Intent, but drops its %s with no words to say so", name)
		}
	}
	return nil
}

// checkAdded refuses a field that no words asked for.
func (r *review) checkAdded(read fields) error {
	for _, name := range slices.Sorted(maps.Keys(read)) {
		needed := name == subjectField && len(r.understood[name]) == 0
		if read.beyond(name, r.understood, r.inherited) && len(r.uses[name]) == 0 && !needed {
			return fmt.Errorf("no words are listed for what it adds to %s: list them, or leave it out", name)
		}
	}
	return nil
}

// checkUnexplained sees that each word that the grammar left has changed the Intent, or is owned up to.
func (r *review) checkUnexplained(read fields) error {
	var accounted []string
	for use, phrases := range r.uses {
		changed := read.beyond(use, r.understood) || r.inherited.beyond(use, read)
		if use == filler || use == unexpressed || changed {
			accounted = append(accounted, wordsOf(strings.Join(phrases, " "))...)
		}
	}
	unexplained := wordsOf(strings.Join(r.Unexplained, " "))
	for _, word := range unexplained {
		if !slices.Contains(accounted, word) {
			return fmt.Errorf("%q changes nothing in the Intent: express it, or list it as %s or %s", word, filler, unexpressed)
		}
	}
	// A weak model calls filler whatever it cannot read, so only the user may drop a word.
	passed := slices.DeleteFunc(slices.Clone(r.uses[filler]), func(phrase string) bool {
		return len(unexplained) > 0 && !overlap(wordsOf(phrase), unexplained)
	})
	if len(passed) > 0 {
		r.doubt("The model took %s to change nothing.", listed(passed))
	}
	return nil
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(word string) bool { return slices.Contains(b, word) })
}

func listed(phrases []string) string { return "“" + strings.Join(phrases, "”, “") + "”" }
