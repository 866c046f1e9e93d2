package toolset

import (
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/vektah/gqlparser/v2/ast"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/atlas"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/heatwave"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/slicex"
	"floatchat/internal/trait"
)

// schemas describes the Go types of arguments that reflection cannot: enums, and those that GraphQL documents.
type schemas map[reflect.Type]*jsonschema.Schema

// graphQLNames gives each such type's name in the GraphQL schema.
var graphQLNames = map[reflect.Type]string{
	reflect.TypeFor[intent.Intent](): "IntentInput", reflect.TypeFor[intent.Time](): "Time", reflect.TypeFor[intent.Near](): "NearInput",
	reflect.TypeFor[geo.Box](): "BoxInput", reflect.TypeFor[intent.Condition](): "ConditionInput", reflect.TypeFor[heatwave.Years](): "YearsInput",
	reflect.TypeFor[catalog.Variable](): "Variable", reflect.TypeFor[intent.Statistic](): "Statistic", reflect.TypeFor[intent.Grouping](): "Grouping",
	reflect.TypeFor[argo.Quality](): "Quality", reflect.TypeFor[intent.ChartKind](): "ChartKind", reflect.TypeFor[trait.Trait](): "Trait",
	reflect.TypeFor[ocean.Criterion](): "MixedLayerCriterion", reflect.TypeFor[ocean.Differentiation](): "GradientMethod",
	reflect.TypeFor[intent.AnomalyBaseline](): "AnomalyBaseline", reflect.TypeFor[intent.GridSource](): "GridSource",
	reflect.TypeFor[intent.HeatwaveMeasure](): "HeatwaveMeasure", reflect.TypeFor[atlas.Field](): "AtlasField", reflect.TypeFor[ingest.Outcome](): "FileOutcome",
	reflect.TypeFor[argo.Direction](): "Direction", reflect.TypeFor[answer.Engine](): "Engine",
}

func newSchemas(graph *ast.Schema) schemas {
	s := schemas{
		reflect.TypeFor[coverageSplit](): enum(coverageSplits...), reflect.TypeFor[catalogPart](): enum(catalogParts...),
		reflect.TypeFor[chartOutput](): enum(chartOutputs...), reflect.TypeFor[sloped](): enum(slopedVariables...),
		reflect.TypeFor[sensor]():   enum(slicex.Map(catalog.Sensors(), func(e *catalog.Entry) catalog.Variable { return e.Variable })...),
		reflect.TypeFor[timeStep](): enum(timeSteps...), reflect.TypeFor[atlasSplit](): enum(atlasSplits...), reflect.TypeFor[atlas.Variable](): enum(atlasVariables()...),
	}
	for goType, name := range graphQLNames {
		s[goType] = fromGraphQL(graph, ast.NamedType(name, nil))
	}
	return s
}

func enum[T ~string](values ...T) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Enum: slicex.Map(values, func(v T) any { return string(v) })}
}

var scalars = map[string]string{"Int": "integer", "Float": "number", "Boolean": "boolean"}

// fromGraphQL spells an input type out with no reference, since not every client follows those.
func fromGraphQL(graph *ast.Schema, t *ast.Type) *jsonschema.Schema {
	if t.Elem != nil {
		return &jsonschema.Schema{Type: "array", Items: fromGraphQL(graph, t.Elem)}
	}
	switch definition := graph.Types[t.NamedType]; {
	case definition.Kind == ast.Enum:
		return enum(slicex.Map(definition.EnumValues, func(v *ast.EnumValueDefinition) string { return v.Name })...)
	case definition.Kind == ast.InputObject:
		object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
		for _, field := range definition.Fields {
			property := fromGraphQL(graph, field.Type)
			property.Description = strings.Join(strings.Fields(field.Description), " ")
			object.Properties[field.Name], object.PropertyOrder = property, append(object.PropertyOrder, field.Name)
			if field.Type.NonNull && field.DefaultValue == nil {
				object.Required = append(object.Required, field.Name)
			}
		}
		return object
	case scalars[t.NamedType] != "":
		return &jsonschema.Schema{Type: scalars[t.NamedType]}
	}
	return &jsonschema.Schema{Type: "string"}
}

func infer[T any](known schemas, amend func(*jsonschema.Schema)) *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: known})
	if err != nil {
		panic(err)
	}
	var visit func(*jsonschema.Schema)
	visit = func(s *jsonschema.Schema) {
		if amend(s); s.Items != nil {
			visit(s.Items)
		}
		for _, property := range s.Properties {
			visit(property)
		}
	}
	visit(schema)
	return schema
}

// inputSchema gives each argument one type, which is all that some models' APIs take. A null is dropped before it is checked.
func inputSchema[T any](known schemas) *jsonschema.Schema {
	return infer[T](known, func(s *jsonschema.Schema) {
		if i := slices.IndexFunc(s.Types, func(name string) bool { return name != "null" }); i >= 0 {
			s.Type, s.Types = s.Types[i], nil
		}
		if s.Type == "object" && s.Properties == nil {
			s.Properties = map[string]*jsonschema.Schema{}
		}
	})
}

// outputSchema leaves room for the fields that later releases add.
func outputSchema[T any]() *jsonschema.Schema {
	return infer[T](schemas{
		reflect.TypeFor[intent.Intent](): {Type: "object"}, reflect.TypeFor[answer.Number](): {Types: []string{"null", "number"}},
		reflect.TypeFor[any](): {Types: []string{"null", "number", "string"}},
	}, func(s *jsonschema.Schema) { s.AdditionalProperties = nil })
}
