package rest

import (
	"cmp"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"

	"floatchat/internal/series"
	"floatchat/internal/tool"
)

type object = map[string]any

// maxDescription is the longest that a GPT's action takes.
const maxDescription = 300

func asJSON(schema *jsonschema.Schema) object {
	return object{"application/json": object{"schema": schema}}
}

var failure = object{"description": "A refusal or a failure, with its code.", "content": asJSON(tool.ResultSchema(&jsonschema.Schema{}))}

// openAPI describes the tools and the series in OpenAPI 3.1, whose schemas are JSON Schema's own.
func openAPI(tools []tool.Definition, origin, version string) object {
	paths := object{seriesRoute: object{"get": seriesOperation()}}
	for _, t := range tools {
		paths[ToolsRoute+"/"+t.Name] = object{"post": object{
			"operationId": t.Name, "tags": []tool.Group{t.Group}, "summary": t.Title, "description": fmt.Sprintf("%.*s", maxDescription, t.Description),
			"x-openai-isConsequential": !t.ReadOnly, // Without it, a GPT asks before every POST.
			"requestBody":              object{"required": len(t.Input.Required) > 0, "content": asJSON(t.Input)},
			"responses":                object{"200": object{"description": "The result.", "content": asJSON(t.Output)}, "default": failure},
		}}
	}
	return object{
		"openapi": "3.1.0", "servers": []object{{"url": cmp.Or(origin, "/")}}, "paths": paths, "components": object{"schemas": object{}},
		"info": object{"title": "FloatChat", "version": version, "description": "Answers about the ocean from Argo float data."},
	}
}

func seriesOperation() object {
	parameter := func(name, description string, values ...any) object {
		return object{"name": name, "in": "query", "required": name == "intent", "description": description, "schema": &jsonschema.Schema{Type: "string", Enum: values}}
	}
	rows, _ := jsonschema.For[[]series.Row](nil) // It fails only for a type that JSON cannot hold.
	rows.Type, rows.Types, rows.Items.AdditionalProperties = "array", nil, nil
	return object{
		"operationId": "series", "summary": "A flat time series",
		"description": "Gives one variable at one place and depth for each month, or each day, week or year, with a null value where there is no data.",
		"parameters": []object{
			parameter("intent", "An Intent as JSON, as analyze takes it. Its groupBy is the step: MONTH by default."),
			parameter("from", "The start: a date, an RFC 3339 time, or milliseconds since 1970."), parameter("to", "The end, which is not included."),
			parameter("format", "JSON by default.", "json", "csv"),
		},
		"responses": object{"default": failure, "200": object{"description": "A row for each step.", "content": object{
			"application/json": object{"schema": rows}, "text/csv": object{"schema": &jsonschema.Schema{Type: "string"}},
		}}},
	}
}
