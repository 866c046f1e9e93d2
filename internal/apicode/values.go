package apicode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"floatchat/internal/apispec"
	"floatchat/internal/intent"
	"floatchat/internal/keyword"
)

// draft is a plan in the making.
type draft struct {
	Planner
	endpoint
	wish wishes
	// values are the parameters that every request has.
	values map[string]string
	// conflict is set when a parameter that takes one value was given two.
	conflict error

	places  []area
	periods []intent.Period
	depths  []intent.Depth
	// months are kept by the script, from the rows that it gets.
	months []int
	// seasons are the values that were said by their labels.
	seasons []wording

	assumptions []intent.Assumption
	unapplied   []string
}

func (d *draft) assume(field, format string, args ...any) {
	if assumption := (intent.Assumption{Field: field, Text: fmt.Sprintf(format, args...)}); !slices.ContainsFunc(d.assumptions, func(a intent.Assumption) bool { return a.Text == assumption.Text }) {
		d.assumptions = append(d.assumptions, assumption)
	}
}

func (d *draft) set(name, value string) {
	old, p := d.values[name], d.Parameter(name)
	switch {
	case old == "":
		d.values[name] = value
	case slices.Contains(strings.Split(old, ","), value):
	case p != nil && p.List:
		d.values[name] += "," + value
	default:
		d.conflict = askBack("%s takes one value, and the question gives both “%s” and “%s”.", name, old, value)
	}
}

// fieldNames are the words for the abbreviations that ocean APIs use. The glossary gives those of variables.
var fieldNames = map[string][]string{
	"sst":         {"temperature", "sea temperature", "water temperature"},
	"sst_anomaly": {"anomaly", "temperature anomaly", "海溫距平值", "海表溫距平", "海溫異常", "距平值"},
	"level":       {"heatwave category", "category", "severity", "等級", "級數", "स्तर"},
	"td":          {"td", "thermal displacement"},
	"temperature": {"sea temperature", "water temperature", "水溫"},
	"u":           {"ocean currents", "current velocity", "currents", "velocity", "eastward", "海流", "流速"},
	"v":           {"ocean currents", "current velocity", "currents", "velocity", "northward", "海流", "流速"},
	"o2sat":       {"oxygen saturation"},
	"aou":         {"aou", "apparent oxygen utilisation", "apparent oxygen utilization"},
	"silicate":    {"矽酸鹽", "硅酸盐"},
	"phosphate":   {"磷酸鹽"},
	"an":          {"objectively analysed", "objectively analyzed"},
	"mn":          {"statistical mean"},
	"sd":          {"standard deviation"},
	"se":          {"standard error"},
	"dd":          {"number of observations"},
	"annual":      {"全年", "年平均"}, "winter": {"冬季", "冬天"}, "spring": {"春季", "春天"}, "summer": {"夏季", "夏天"}, "autumn": {"fall", "秋季", "秋天"},
}

// wording is a way to say a value.
type wording struct {
	terms     []string
	parameter *apispec.Parameter
	value     apispec.Value
}

func (e endpoint) wordings() (all []wording) {
	for _, p := range e.Parameters {
		for _, v := range p.Allowed {
			word := strings.ToLower(cmp.Or(v.Label, v.Text))
			phrases := fieldNames[word]
			// A number, or a code such as "an" or "sea", is said only as name=value.
			isName := len(word) > 3 || len(keyword.Concepts(keyword.Tokens(word))) > 0
			if isName && unicode.IsLetter(rune(word[0])) && !isMonth(v) {
				phrases = append([]string{word}, phrases...)
			}
			for _, text := range phrases {
				all = append(all, wording{keyword.Terms(keyword.Meanings(text)), p, v})
			}
		}
	}
	return all
}

func isMonth(v apispec.Value) bool { return strings.HasPrefix(v.Label, "month") }

// takeNamedValues takes the longest wording at each word. One wording may set several values, as "currents" does.
func (d *draft) takeNamedValues(w *words) {
	wordings, tokens := d.wordings(), keyword.Meanings(w.rest())
	var taken []keyword.Token
	for at := 0; at < len(tokens); at++ {
		var longest []wording
		for _, option := range wordings {
			switch {
			case !keyword.StartsWith(tokens[at:], option.terms):
			case len(longest) == 0 || len(option.terms) > len(longest[0].terms):
				longest = []wording{option}
			case len(option.terms) == len(longest[0].terms) && option.parameter == longest[0].parameter:
				longest = append(longest, option)
			}
		}
		if len(longest) == 0 {
			continue
		}
		span := keyword.Token{Start: tokens[at].Start, End: tokens[at+len(longest[0].terms)-1].End}
		if span.End-span.Start == len("current") && strings.EqualFold(string(w.text[span.Start:span.End]), "current") {
			continue // It shares its stem with "currents".
		}
		for _, option := range longest {
			if d.set(option.parameter.Name, option.value.Text); option.value.Label != "" {
				d.seasons = append(d.seasons, option)
			}
		}
		taken, at = append(taken, span), at+len(longest[0].terms)-1
	}
	for _, span := range slices.Backward(taken) {
		w.take(span.Start, span.End)
	}
}

var oppositeSeason = map[string]string{"winter": "summer", "summer": "winter", "spring": "autumn", "autumn": "spring"}

// turnSeasons takes the spec's seasons for northern ones, and so gives a southern place the opposite ones.
func (d *draft) turnSeasons() {
	southern := len(d.places) > 0 && !slices.ContainsFunc(d.places, func(a area) bool { return a.North > 0 || a.South >= 0 })
	turned := map[string][]string{}
	for _, said := range d.seasons {
		name, label := said.parameter.Name, strings.ToLower(said.value.Label)
		i := slices.IndexFunc(said.parameter.Allowed, func(v apispec.Value) bool { return v.Label != "" && strings.EqualFold(v.Label, oppositeSeason[label]) })
		if !southern || i < 0 {
			d.assume("months", "%s=%s is the spec's %s, in either hemisphere.", name, said.value.Text, said.value.Label)
			continue
		}
		opposite := said.parameter.Allowed[i]
		turned[name] = append(turned[name], said.value.Text, opposite.Text)
		d.assume("months", "The place is in the south, so its %s is %s=%s, the spec's northern %s.", label, name, opposite.Text, opposite.Label)
	}
	for name, pairs := range turned {
		values := strings.Split(d.values[name], ",")
		for i, value := range values {
			for pair := range slices.Chunk(pairs, 2) {
				if value == pair[0] {
					values[i] = pair[1]
				}
			}
		}
		d.values[name] = strings.Join(values, ",")
	}
}

var (
	gridSize    = lazily(`(?i)(\d*\.\d+|\d+)(?: ?°|[ -]degrees?|度) ?(?:grid|resolution|网格|網格|解析度|分辨率)`)
	speciesName = lazily(`\b[A-Z][a-z]+ [a-z]{3,}\b`)
)

// takeValues takes the words that set parameters, and those that name the endpoint.
func (d *draft) takeValues(w *words) {
	d.takeNamedValues(w)
	d.takeName(w)
	for _, p := range d.Parameters {
		description := strings.ToLower(p.Description)
		if size := gridSize().FindSubmatchIndex(w.text); size != nil && (p.Name == "grid" || p.Name == "resolution") && strings.Contains(description, "in degrees") {
			d.set(p.Name, string(w.text[size[2]:size[3]]))
			w.take(size[0], size[1])
		}
		if !p.Required || p.Type != "string" || len(p.Allowed) > 0 || roleOf(p) != "" {
			continue
		}
		if match := quoted().FindStringSubmatch(w.rest()); match != nil {
			d.set(p.Name, strings.Join(match[1:], ""))
			start := strings.Index(w.rest(), match[0])
			w.take(start, start+len(match[0]))
		} else if strings.Contains(description, "scientific name") {
			d.takeSpecies(p, w)
		}
	}
}

func (d *draft) takeSpecies(p *apispec.Parameter, w *words) {
	for _, match := range speciesName().FindAllIndex(w.text, -1) {
		if name := string(w.text[match[0]:match[1]]); !w.isProtected(match[0], match[1]) && len(keyword.Tokens(name)) == 2 {
			d.set(p.Name, name)
			w.take(match[0], match[1])
		}
	}
}
