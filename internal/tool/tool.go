// Package tool is what MCP, the REST routes, the terminal and the chat have in common: a tool's definition,
// the one shape of its result, and the box through whose bridge every call goes.
package tool

import (
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"

	"floatchat/internal/fault"
)

// Group is a set of tools that can be served alone.
type Group string

// The groups.
const (
	Structured    Group = "structured"
	Metadata      Group = "metadata"
	Analysis      Group = "analysis"
	Semantic      Group = "semantic"
	Cache         Group = "cache"
	Visualization Group = "visualization"
	Knowledge     Group = "knowledge"
	Ocean         Group = "ocean"
	System        Group = "system"
	Plugins       Group = "plugins"
)

// Groups lists every Group.
var Groups = []Group{Structured, Metadata, Analysis, Semantic, Cache, Visualization, Knowledge, Ocean, System, Plugins}

// Definition is what a caller is told of a tool.
type Definition struct {
	// Name has at most 64 letters, digits, _ and -, which every client accepts.
	Name        string `json:"name"`
	Group       Group  `json:"group"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Input describes the arguments, and Output the whole Result.
	Input  *jsonschema.Schema `json:"inputSchema"`
	Output *jsonschema.Schema `json:"outputSchema"`
	// ReadOnly tools change no data, and Idempotent ones do no more when they are called again.
	ReadOnly   bool `json:"readOnly"`
	Idempotent bool `json:"idempotent"`
	// OpenWorld tools may reach another service.
	OpenWorld bool `json:"openWorld"`
}

// Tool is a definition, and the work behind it.
type Tool struct {
	Definition
	// Run gets arguments that Input accepts.
	Run func(ctx context.Context, arguments json.RawMessage) (any, error)

	input *jsonschema.Resolved
}

// New checks a tool's input schema. It follows no reference to another document.
func New(definition Definition, run func(context.Context, json.RawMessage) (any, error)) (*Tool, error) {
	input, err := definition.Input.Resolve(nil)
	return &Tool{Definition: definition, Run: run, input: input}, err
}

// Result is the outcome of any call. Exactly one of Data and Error is set.
type Result struct {
	Success         bool            `json:"success"`
	Data            json.RawMessage `json:"data,omitempty"`
	Error           *fault.Error    `json:"error,omitempty"`
	ExecutionTimeMs float64         `json:"executionTimeMs"`
}

// Failed returns the result of a call that gave an error.
func Failed(err error) Result { return Result{Error: fault.From(err)} }

// ResultSchema describes a Result whose data has a schema.
func ResultSchema(data *jsonschema.Schema) *jsonschema.Schema {
	text := func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	return &jsonschema.Schema{Type: "object", Required: []string{"success", "executionTimeMs"}, Properties: map[string]*jsonschema.Schema{
		"success": {Type: "boolean"}, "data": data, "executionTimeMs": {Type: "number"},
		"error": {Type: "object", Required: []string{"code", "message"}, Properties: map[string]*jsonschema.Schema{
			"code": text(), "message": text(), "stage": text(), "requestId": text(),
			"suggestions": {Type: "array", Items: text()}, "retryAfterSeconds": {Type: "integer"},
		}},
	}}
}

// Picture is the part of a result's data that points at an image.
type Picture struct {
	ImageURL string `json:"imageUrl,omitempty" jsonschema:"The picture. An MCP client also gets it as an image."`
}
