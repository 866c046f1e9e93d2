package phrase

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/trait"
)

// inspect visits the source, but for tests, of the files that match the patterns.
func inspect(t *testing.T, visit func(file string, node ast.Node), patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no source at %s: %v", pattern, err)
		}
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			ast.Inspect(file, func(node ast.Node) bool { visit(path, node); return true })
		}
	}
}

func literal(node ast.Node) (string, bool) {
	basic, ok := node.(*ast.BasicLit)
	if !ok || basic.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(basic.Value)
	return text, err == nil
}

// spokenKeys returns every key that an answer can look up.
func spokenKeys(t *testing.T) map[string]bool {
	t.Helper()
	keys := map[string]bool{}
	inspect(t, func(file string, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		method, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || !slices.Contains([]string{"Say", "SayAs", "Word"}, method.Sel.Name) {
			return
		}
		key, isLiteral := literal(call.Args[0])
		if method.Sel.Name == "SayAs" {
			var format string
			format, isLiteral = literal(call.Args[1])
			key = keyOf(key, format)
		}
		if isLiteral {
			keys[key] = true
		} else if method.Sel.Name != "Word" && key != keyOf("place", "") { // Those are the placeModifiers.
			t.Errorf("%s gives %s a format that is not a literal", file, method.Sel.Name)
		}
	}, "*.go", "../narrate/*.go", "../operator/tabulate.go")

	// The parser's labels are those of its seasons, which are windows, and of the places that it makes.
	inspect(t, func(_ string, node ast.Node) {
		composite, ok := node.(*ast.CompositeLit)
		if !ok {
			return
		}
		for _, element := range composite.Elts {
			isLabel := fmt.Sprint(composite.Type) == "window"
			if field, ok := element.(*ast.KeyValueExpr); ok {
				element, isLabel = field.Value, isLabel || fmt.Sprint(field.Key) == "Label"
			}
			if label, _ := literal(element); isLabel && label != "" {
				keys[label] = true
			}
		}
	}, "../language/*.go")

	for month := time.January; month <= time.December; month++ {
		keys[month.String()] = true
	}
	for _, entry := range trait.Entries() {
		keys[entry.Label] = true
	}
	for _, entry := range catalog.Entries() {
		keys[entry.Label] = true
	}
	for _, mass := range ocean.WaterMasses {
		keys[mass.Name] = true
	}
	for _, modifier := range placeModifiers {
		keys[keyOf("place", modifier+" %s")] = true
	}
	return keys
}

var verb = regexp.MustCompile(`%(?:\[(\d)\])?(.?)`)

// arguments returns the number and verb of each argument that a format uses, such as "2d".
func arguments(format string) (used []string) {
	next := 1
	for _, match := range verb.FindAllStringSubmatch(strings.ReplaceAll(format, "%%", ""), -1) {
		if match[1] != "" {
			next, _ = strconv.Atoi(match[1])
		}
		used, next = append(used, strconv.Itoa(next)+match[2]), next+1
	}
	slices.Sort(used)
	return used
}

func TestEveryLanguageHasExactlyTheKeysInUse(t *testing.T) {
	keys := spokenKeys(t)
	for tag := range voices {
		translations := For(tag).translations
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			switch translated, ok := translations[key]; {
			case !ok:
				t.Errorf("%s lacks %q", tag, key)
			case !slices.Equal(arguments(translated), arguments(key)):
				t.Errorf("%s: %q has other arguments than %q", tag, translated, key)
			case strings.ContainsAny(dropEmptyParts(translated, make([]any, 9)), "{}"):
				t.Errorf("%s: %q has braces that do not hold one numbered argument", tag, translated)
			}
		}
		for key := range translations {
			if !keys[key] {
				t.Errorf("%s has %q, which nothing says", tag, key)
			}
		}
		if lines := strings.Count(table, "\n\t"+tag+": "); lines != len(translations) {
			t.Errorf("%s has %d lines for %d keys, so a key is repeated", tag, lines, len(translations))
		}
	}
}

func TestEverySeaIsTranslated(t *testing.T) {
	for tag := range voices {
		for _, sea := range geo.Regions() {
			if name := For(tag).Region(sea.Name); strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
				t.Errorf("%s calls the %s %q", tag, sea.Name, name)
			}
		}
	}
}

func TestToponyms(t *testing.T) {
	for label, want := range map[string][3]string{
		"South China Sea":               {"南海", "南海", "दक्षिण चीन सागर"},
		"Sydney":                        {"悉尼", "雪梨", "सिडनी"},
		"the equatorial band":           {"赤道海域", "赤道海域", "भूमध्यरेखीय पट्टी"},
		"the tropical Atlantic Ocean":   {"热带大西洋", "熱帶大西洋", "उष्णकटिबंधीय अटलांटिक महासागर"},
		"the waters off southern India": {"印度南部附近海域", "印度南部附近海域", "दक्षिणी भारत के निकटवर्ती समुद्र"},
		"the whole ocean":               {"全球海洋", "全球海洋", "वैश्विक महासागर"},
		"the Rockall Trough":            {"Rockall Trough", "Rockall Trough", "Rockall Trough"},
	} {
		if got := [3]string{For("zh-Hans").Toponym(label), For("zh-Hant").Toponym(label), For("hi").Toponym(label)}; got != want {
			t.Errorf("%s: got %q, want %q", label, got, want)
		}
	}
}

func TestOnlyChineseDropsSpaces(t *testing.T) {
	in := intent.Intent{Places: []intent.Place{{Region: "一区"}}, Months: []int{3}}
	for tag, want := range map[string]string{"en": "in 一区 in March", "": "in 一区 in March", "zh-Hans": "3月一区", "hi": "मार्च के दौरान 一区 में"} {
		if got := For(tag).Where(in); got != want {
			t.Errorf("%q: got %q, want %q", tag, got, want)
		}
	}
}
