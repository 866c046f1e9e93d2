package graph_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	gql "github.com/vektah/gqlparser/v2/ast"

	"floatchat/graph"
	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/selection"
)

var schema = graph.NewExecutableSchema(graph.Config{}).Schema()

func TestEverythingIsDescribed(t *testing.T) {
	check := func(name, description string) {
		if description == "" && !strings.Contains(name, "__") {
			t.Errorf("%s has no description", name)
		}
	}
	for name, definition := range schema.Types {
		check(name, definition.Description)
		for _, value := range definition.EnumValues {
			check(name+"."+value.Name, value.Description)
		}
		for _, field := range definition.Fields {
			check(name+"."+field.Name, field.Description)
			for _, argument := range field.Arguments {
				check(name+"."+field.Name+"."+argument.Name, argument.Description)
			}
		}
	}
}

// constants returns the values of a package's constants of one type, from its source, so that none can be overlooked.
func constants(t *testing.T, pkg, typeName string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("..", "internal", pkg, "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	var values []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || spec.Type == nil || len(spec.Values) != 1 || types.ExprString(spec.Type) != typeName {
				continue
			}
			if value, err := strconv.Unquote(types.ExprString(spec.Values[0])); err == nil {
				values = append(values, value)
			}
		}
	}
	return values
}

func TestEnumsEqualTheGoConstants(t *testing.T) {
	goTypes := map[string]string{
		"ErrorCode": "fault.Code", "Stage": "fault.Stage", "Variable": "catalog.Variable", "DepthUnit": "ocean.Axis",
		"Direction": "argo.Direction", "Quality": "argo.Quality", "AnswerStatus": "answer.Status", "SpanRole": "answer.Role",
		"MemoryKind": "memory.Kind", "ModelProvider": "llm.Provider", "MixedLayerCriterion": "ocean.Criterion", "GradientMethod": "ocean.Differentiation",
		"DocumentMode": "knowledge.Mode", "DocumentOutcome": "knowledge.Outcome", "EmbeddingSource": "embedding.Source",
		"JobKind": "jobs.Kind", "JobState": "jobs.State", "FileOutcome": "ingest.Outcome", "Trait": "trait.Trait",
		"HeatwaveCategory": "heatwave.Category", "AtlasVariable": "atlas.Variable", "AtlasField": "atlas.Field", "GridKind": "grid.Kind",
		"PartState": "health.State",
	}
	for name, definition := range schema.Types {
		if definition.Kind != gql.Enum || definition.BuiltIn {
			continue
		}
		var want, got []string
		if pkg, typeName, renamed := strings.Cut(goTypes[name], "."); renamed {
			want = constants(t, pkg, typeName)
		} else {
			want = append(constants(t, "intent", name), constants(t, "answer", name)...)
		}
		for _, value := range definition.EnumValues {
			got = append(got, value.Name)
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: Go has %v, and the schema %v", name, want, got)
		}
	}
}

func TestVariablesAreDescribedWithTheirUnits(t *testing.T) {
	for _, entry := range catalog.Entries() {
		value := schema.Types["Variable"].EnumValues.ForName(string(entry.Variable))
		if value == nil || entry.Unit != "" && !strings.Contains(value.Description, "in "+entry.Unit+".") {
			t.Errorf("%s is not described as in %s", entry.Variable, entry.Unit)
		}
	}
}

// mirrors checks that a GraphQL type has exactly the JSON fields of a Go struct, and so on down.
func mirrors(t *testing.T, goType reflect.Type, definition *gql.Definition) {
	t.Helper()
	for goType.Kind() == reflect.Pointer || goType.Kind() == reflect.Slice {
		goType = goType.Elem()
	}
	if goType == reflect.TypeFor[selection.Selection]() { // The API adds two fields that are made from the rest.
		definition = schema.Types["SelectionInput"]
	}
	if definition.IsLeafType() {
		return
	}
	if goType.NumField() != len(definition.Fields) {
		t.Errorf("%s has %d fields, and %s has %d", goType, goType.NumField(), definition.Name, len(definition.Fields))
	}
	for goField := range goType.Fields() {
		name, _, _ := strings.Cut(goField.Tag.Get("json"), ",")
		if field := definition.Fields.ForName(name); field != nil {
			mirrors(t, goField.Type, schema.Types[field.Type.Name()])
		} else {
			t.Errorf("%s lacks the field %q of %s", definition.Name, name, goType)
		}
	}
}

func TestIntentAndAnswerAreTheSameAsInJSON(t *testing.T) {
	mirrors(t, reflect.TypeFor[answer.Answer](), schema.Types["Answer"])
	mirrors(t, reflect.TypeFor[intent.Intent](), schema.Types["IntentInput"])
}

func TestFieldsOfOneNameHaveOneTypeInAllEvents(t *testing.T) {
	seen := map[string]string{}
	for _, name := range schema.Types["RunEvent"].Types {
		if !slices.Contains(schema.Types[name].Interfaces, "Event") {
			t.Errorf("%s is not an Event", name)
		}
		for _, field := range schema.Types[name].Fields {
			if other, ok := seen[field.Name]; ok && other != field.Type.String() {
				t.Errorf("%s.%s is %s, and elsewhere %s", name, field.Name, field.Type, other)
			}
			seen[field.Name] = field.Type.String()
		}
	}
}

func TestTheManualsExamplesFitTheSchema(t *testing.T) {
	manual, err := os.ReadFile("../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```graphql\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no examples")
	}
	for _, example := range examples {
		if _, problems := gqlparser.LoadQueryWithRules(schema, string(example[1]), nil); problems != nil {
			t.Errorf("%s\n%v", example[1], problems)
		}
	}
}
