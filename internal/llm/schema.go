package llm

import (
	"encoding/json"
	"strings"
)

// Schema is the part of JSON Schema that every provider reads. It has no bounds on numbers or lengths,
// which make Gemini refuse a large schema. It must not contain itself.
type Schema struct {
	// Name, when set, has the schema written once and referred to wherever it is used.
	Name string
	// Type is object, array, string, number, integer or boolean.
	Type       string
	Enum       []string
	Items      *Schema
	Properties []Property
}

// Property is a field of an object. Models write properties in the order given.
type Property struct {
	Name     string
	Schema   *Schema
	Required bool
}

type dialect int

const (
	plain dialect = iota
	// strict is OpenAI's: every property is required, so an optional one may be null instead.
	strict
)

type schemaWriter struct {
	dialect     dialect
	definitions object
}

func (s *Schema) document(d dialect) json.RawMessage {
	w := schemaWriter{dialect: d, definitions: object{}}
	root := w.inline(s)
	if len(w.definitions) > 0 {
		root["$defs"] = w.definitions
	}
	return marshal(root)
}

func (w schemaWriter) refer(s *Schema) object {
	if s.Name == "" {
		return w.inline(s)
	}
	w.definitions[s.Name] = w.inline(s)
	return object{"$ref": "#/$defs/" + s.Name}
}

func (w schemaWriter) inline(s *Schema) object {
	written := object{"type": s.Type}
	if s.Enum != nil {
		written["enum"] = s.Enum
	}
	if s.Items != nil {
		written["items"] = w.refer(s.Items)
	}
	if s.Type != "object" {
		return written
	}
	// The properties are joined as text, since a map would lose their order.
	var members, required []string
	for _, property := range s.Properties {
		value := w.refer(property.Schema)
		if w.dialect == strict && !property.Required {
			value = object{"anyOf": []object{value, {"type": "null"}}}
		}
		if w.dialect == strict || property.Required {
			required = append(required, property.Name)
		}
		members = append(members, string(marshal(property.Name))+":"+string(marshal(value)))
	}
	written["properties"], written["additionalProperties"] = json.RawMessage("{"+strings.Join(members, ",")+"}"), false
	if required != nil {
		written["required"] = required
	}
	return written
}

func marshal(value any) json.RawMessage {
	text, _ := json.Marshal(value) // Strings, and lists and maps of them, cannot fail.
	return text
}
