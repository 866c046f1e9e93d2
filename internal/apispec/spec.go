// Package apispec reads an OpenAPI 3 document into what a request must satisfy. Ocean APIs state much of that in prose,
// so allowed values, ranges and limits are also read from the descriptions.
package apispec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// Spec is an API.
type Spec struct {
	Title, Description string
	// Server is an absolute HTTP or HTTPS address with no closing slash, or empty.
	Server     string
	Operations []*Operation
}

// Operation is an endpoint with one of its methods.
type Operation struct {
	Method, Path, Summary, Description string
	Tags                               []string
	Parameters                         []*Parameter
	// Limits are the longest periods that it serves for a box, for the smallest boxes first.
	Limits []SpanLimit
	// Protected operations need a key, a header or a cookie.
	Protected bool
	CSV       bool
	// RowsAt is the path of keys to a JSON response's rows, and Columns are those that the spec names.
	RowsAt, Columns []string
}

// Parameter is one of an operation's query or path.
type Parameter struct {
	Name, Description, Default string
	// Type is number, integer, boolean, date, date-time or string.
	Type             string
	InPath, Required bool
	// List parameters take several values, with commas between them unless they are Repeated.
	List, Repeated bool
	// Allowed is empty when the spec does not limit the values.
	Allowed  []Value
	Min, Max *float64
	// Earliest is a date, and MonthsBehind is how far the newest date lags behind today.
	Earliest     string
	MonthsBehind int
}

// Value is one that a parameter allows.
type Value struct {
	Text string
	// Label is the spec's word for a code, as "summer" for 15.
	Label string
	// Proviso is the spec's condition on the value, as "on the 1-degree grid".
	Proviso string
}

// Parameter returns nil when the operation has none of that name.
func (o *Operation) Parameter(name string) *Parameter {
	if i := slices.IndexFunc(o.Parameters, func(p *Parameter) bool { return p.Name == name }); i >= 0 {
		return o.Parameters[i]
	}
	return nil
}

// Parse reads a spec in JSON. It follows no reference to another file or address.
func Parse(text []byte) (spec *Spec, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			spec, err = nil, errors.New("a part of it is null or of the wrong kind")
		}
	}()
	if text, err = withoutFailures(text); err != nil {
		return nil, err
	}
	document, err := openapi3.NewLoader().LoadFromData(text)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(document.OpenAPI, "3") {
		return nil, errors.New("only OpenAPI 3 is read, so convert it to that")
	}
	info := cmp.Or(document.Info, &openapi3.Info{})
	spec = &Spec{Title: info.Title, Description: info.Description, Server: serverOf(document.Servers)}
	paths := document.Paths.Map()
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if !strings.HasPrefix(path, "/") {
			return nil, fmt.Errorf("the path %.60q does not start with /", path)
		}
		operations := paths[path].Operations()
		for _, method := range slices.Sorted(maps.Keys(operations)) {
			spec.Operations = append(spec.Operations, newOperation(method, path, paths[path].Parameters, operations[method], document.Security))
		}
	}
	if len(spec.Operations) == 0 {
		return nil, errors.New("it has no endpoint under paths")
	}
	return spec, nil
}

// withoutFailures drops each response but the successful one. Abridged specs leave the references of those dangling.
func withoutFailures(text []byte) ([]byte, error) {
	var document map[string]any
	if err := json.Unmarshal(text, &document); err != nil {
		return nil, err
	}
	object := func(value any) map[string]any { found, _ := value.(map[string]any); return found }
	for _, item := range object(document["paths"]) {
		for _, operation := range object(item) {
			maps.DeleteFunc(object(object(operation)["responses"]), func(status string, _ any) bool { return status != "200" })
		}
	}
	return json.Marshal(document)
}

func serverOf(servers openapi3.Servers) string {
	for _, server := range servers {
		text := server.URL
		for name, variable := range server.Variables {
			text = strings.ReplaceAll(text, "{"+name+"}", variable.Default)
		}
		if address, err := url.Parse(text); err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https") {
			return strings.TrimRight(text, "/")
		}
	}
	return ""
}

func newOperation(method, path string, shared openapi3.Parameters, from *openapi3.Operation, security openapi3.SecurityRequirements) *Operation {
	o := &Operation{Method: method, Path: path, Summary: from.Summary, Description: from.Description, Tags: from.Tags, Limits: spanLimits(from.Description)}
	if from.Security != nil {
		security = *from.Security
	}
	o.Protected = len(security) > 0 && !slices.ContainsFunc(security, func(r openapi3.SecurityRequirement) bool { return len(r) == 0 })
	seen := map[string]bool{}
	for _, reference := range slices.Concat(from.Parameters, shared) {
		switch p := reference.Value; {
		case p.In != openapi3.ParameterInQuery && p.In != openapi3.ParameterInPath:
			o.Protected = o.Protected || p.Required
		case !seen[p.Name]:
			seen[p.Name], o.Parameters = true, append(o.Parameters, newParameter(p))
		}
	}
	var content openapi3.Content
	if success := cmp.Or(from.Responses, openapi3.NewResponses()).Status(http.StatusOK); success != nil {
		content = success.Value.Content
	}
	if body := content.Get("application/json"); body != nil {
		o.RowsAt, o.Columns = rowsOf(body.Schema, 0)
	}
	o.CSV = len(o.Columns) == 0 && (strings.HasSuffix(path, "csv") || content["text/csv"] != nil && content["application/json"] == nil)
	return o
}

// concrete looks through the "or null" of an optional value.
func concrete(reference *openapi3.SchemaRef) *openapi3.Schema {
	if reference == nil || reference.Value == nil {
		return &openapi3.Schema{}
	}
	schema := reference.Value
	for _, option := range slices.Concat(schema.AnyOf, schema.OneOf, schema.AllOf) {
		if option.Value != nil && !option.Value.Type.Is("null") {
			return option.Value
		}
	}
	return schema
}

// rowsOf finds the first array of objects.
func rowsOf(reference *openapi3.SchemaRef, depth int) (path, columns []string) {
	const deepest = 2
	schema := concrete(reference)
	if schema.Items != nil {
		return nil, slices.Sorted(maps.Keys(concrete(schema.Items).Properties))
	}
	const mostKeys = 20
	keys := slices.Sorted(maps.Keys(schema.Properties))
	for _, key := range keys[:min(len(keys), mostKeys)] {
		if depth < deepest {
			if path, columns := rowsOf(schema.Properties[key], depth+1); len(columns) > 0 {
				return append([]string{key}, path...), columns
			}
		}
	}
	return nil, nil
}

func newParameter(from *openapi3.Parameter) *Parameter {
	schema := concrete(from.Schema)
	p := &Parameter{
		Name: from.Name, Description: strings.Join(strings.Fields(cmp.Or(from.Description, schema.Description)), " "), Type: "string",
		InPath: from.In == openapi3.ParameterInPath, Required: from.Required || from.In == openapi3.ParameterInPath,
	}
	if schema.Default != nil {
		p.Default = textOf(schema.Default)
	}
	if schema.Items != nil {
		schema, p.List, p.Repeated = concrete(schema.Items), true, !p.InPath && (from.Explode == nil || *from.Explode)
	}
	for _, kind := range []string{"number", "integer", "boolean"} {
		if schema.Type.Includes(kind) {
			p.Type = kind
		}
	}
	if schema.Format == "date" || schema.Format == "date-time" {
		p.Type = schema.Format
	}
	for _, value := range schema.Enum {
		if value != nil {
			p.Allowed = append(p.Allowed, Value{Text: textOf(value)})
		}
	}
	p.Min, p.Max = schema.Min, schema.Max
	p.readDescription()
	return p
}

func textOf(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, _ := json.Marshal(value) // It came from JSON.
	return string(encoded)
}

// Outline describes the operation in words, a line for it and for each parameter.
func (o *Operation) Outline() []string {
	lines := []string{strings.TrimSpace(o.Method + " " + o.Path + ": " + strings.Join(strings.Fields(o.Summary+" "+cmp.Or(o.Description, strings.Join(o.Tags, ", "))), " "))}
	for _, p := range o.Parameters {
		line := "Parameter " + p.Name + " (" + p.Type
		if p.Required {
			line += ", required"
		}
		if p.Default != "" {
			line += ", default " + p.Default
		}
		if line += ")"; p.Description != "" {
			line += ": " + p.Description
		} else if len(p.Allowed) > 0 {
			line += ": " + p.Choices()
		}
		lines = append(lines, line)
	}
	if len(o.Columns) > 0 {
		lines = append(lines, "Returns: "+strings.Join(o.Columns, ", "))
	}
	return lines
}
