package modelreader

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"floatchat/internal/argo"
	"floatchat/internal/atlas"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
	"floatchat/internal/ocean"
	"floatchat/internal/trait"
)

// The model's verdicts.
const (
	answerable = "ANSWERABLE"
	unsure     = "UNSURE"
	outOfScope = "OUT_OF_SCOPE"
)

// The uses of words that are not fields of the Intent.
const (
	filler      = "FILLER"
	unexpressed = "UNEXPRESSED"
)

var enums = map[reflect.Type][]string{
	reflect.TypeFor[intent.Subject]():         names(intent.Subjects...),
	reflect.TypeFor[intent.Statistic]():       names(intent.Statistics...),
	reflect.TypeFor[intent.Operator]():        names(intent.Operators...),
	reflect.TypeFor[intent.DataMode]():        names(intent.DataModes...),
	reflect.TypeFor[intent.Grouping]():        names(intent.Groupings...),
	reflect.TypeFor[intent.OrderKey]():        names(intent.OrderKeys...),
	reflect.TypeFor[intent.Report]():          names(intent.Reports...),
	reflect.TypeFor[trait.Trait]():            names(trait.All()...),
	reflect.TypeFor[intent.ChartKind]():       names(intent.ChartKinds...),
	reflect.TypeFor[argo.Direction]():         names(argo.Ascending, argo.Descending),
	reflect.TypeFor[argo.Quality]():           names(argo.Standard, argo.Research, argo.All),
	reflect.TypeFor[ocean.Axis]():             names(ocean.Metres, ocean.Decibars),
	reflect.TypeFor[ocean.Criterion]():        names(ocean.ByDensity, ocean.ByTemperature),
	reflect.TypeFor[ocean.Differentiation]():  names(ocean.FiniteDifference, ocean.Spline),
	reflect.TypeFor[intent.GridSource]():      names(intent.Loaded, intent.OceanDataBank),
	reflect.TypeFor[intent.AnomalyBaseline](): names(intent.AtlasBaseline, intent.FloatsBaseline),
	reflect.TypeFor[intent.HeatwaveMeasure](): names(intent.HeatwaveMeasures...),
	reflect.TypeFor[heatwave.Category]():      names(heatwave.Categories...),
	reflect.TypeFor[atlas.Variable]():         names(atlas.OwnVariables...),
	reflect.TypeFor[atlas.Field]():            names(atlas.Fields...),
	reflect.TypeFor[catalog.Variable]():       variableNames(catalog.Entries()),
}

// repeated are the types that an Intent uses more than once.
var repeated = []reflect.Type{
	reflect.TypeFor[catalog.Variable](), reflect.TypeFor[intent.Statistic](),
	reflect.TypeFor[intent.Place](), reflect.TypeFor[intent.Period](), reflect.TypeFor[intent.Depth](), reflect.TypeFor[geo.Box](),
}

var intentSchema = sync.OnceValue(func() *llm.Schema { return schemaOf(reflect.TypeFor[intent.Intent]()) })

func wordUses() []string {
	uses := []string{filler, unexpressed}
	for _, property := range intentSchema().Properties {
		uses = append(uses, property.Name)
	}
	return uses
}

// replySchema has the model account for the words before it writes the Intent, and give its verdict after.
// The Intent is required even with a refusal, because a small model leaves out whatever it may.
var replySchema = sync.OnceValue(func() *llm.Schema {
	word := &llm.Schema{Type: "object", Properties: []llm.Property{
		{Name: "text", Schema: &llm.Schema{Type: "string"}, Required: true},
		{Name: "use", Schema: &llm.Schema{Type: "string", Enum: wordUses()}, Required: true},
	}}
	return &llm.Schema{Type: "object", Properties: []llm.Property{
		{Name: "words", Schema: &llm.Schema{Type: "array", Items: word}, Required: true},
		{Name: "followsUp", Schema: &llm.Schema{Type: "boolean"}, Required: true},
		{Name: "intent", Schema: intentSchema(), Required: true},
		{Name: "verdict", Schema: &llm.Schema{Type: "string", Enum: []string{answerable, unsure, outOfScope}}, Required: true},
		{Name: "controls", Schema: controlsSchema(), Required: true},
	}}
})

// schemaOf follows the Go type, so that a new field of the Intent reaches the model with no change here.
func schemaOf(t reflect.Type) *llm.Schema {
	schema := &llm.Schema{Type: "string", Enum: enums[t]}
	if slices.Contains(repeated, t) {
		schema.Name = t.Name()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		schema.Type, schema.Items = "array", schemaOf(t.Elem())
	case reflect.Bool:
		schema.Type = "boolean"
	case reflect.Int:
		schema.Type = "integer"
	case reflect.Float64:
		schema.Type = "number"
	case reflect.Struct:
		if t == reflect.TypeFor[intent.Time]() {
			break
		}
		schema.Type = "object"
		for field := range t.Fields() {
			name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			required := options == "" && field.Type.Kind() != reflect.Pointer
			schema.Properties = append(schema.Properties, llm.Property{Name: name, Schema: schemaOf(field.Type), Required: required})
		}
	}
	return schema
}

func names[T ~string](values ...T) []string {
	list := make([]string, len(values))
	for i, value := range values {
		list[i] = string(value)
	}
	return list
}

func variableNames(entries []*catalog.Entry) []string {
	list := make([]string, len(entries))
	for i, entry := range entries {
		list[i] = string(entry.Variable)
	}
	return list
}
