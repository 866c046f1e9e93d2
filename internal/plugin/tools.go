package plugin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"floatchat/internal/fault"
	"floatchat/internal/tool"
)

const (
	maxTools       = 200
	maxName        = 64
	maxDescription = 2000
)

// Reply is the data of a plugin's result.
type Reply struct {
	Text       string `json:"text"`
	Structured any    `json:"structured,omitempty"`
	// Truncated is set when text was cut, or content that is too large or is not text was left out.
	Truncated bool `json:"truncated"`
}

var replySchema = tool.ResultSchema(&jsonschema.Schema{Type: "object", Required: []string{"text", "truncated"}, Properties: map[string]*jsonschema.Schema{
	"text": {Type: "string"}, "structured": {Description: "The plugin's structured content."}, "truncated": {Type: "boolean"},
}})

func (p *plugin) list(ctx context.Context, session *sdk.ClientSession) (tools []*tool.Tool, err error) {
	for offered, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if len(tools) == maxTools {
			return nil, fmt.Errorf("it has more than %d tools", maxTools)
		}
		if t, err := p.adopt(offered); err != nil {
			p.set.log.Warn("a plugin's tool is left out", "plugin", p.Name, "tool", offered.Name, "error", err)
		} else {
			tools = append(tools, t)
		}
	}
	return tools, nil
}

func (p *plugin) adopt(offered *sdk.Tool) (*tool.Tool, error) {
	hints := cmp.Or(offered.Annotations, &sdk.ToolAnnotations{})
	definition := tool.Definition{
		Name: nameOf(p.Name, offered.Name), Group: tool.Plugins, Title: cmp.Or(offered.Title, hints.Title, offered.Name),
		Description: fmt.Sprintf("%.*s", maxDescription, offered.Description), Input: &jsonschema.Schema{}, Output: replySchema,
		ReadOnly: hints.ReadOnlyHint, Idempotent: hints.ReadOnlyHint || hints.IdempotentHint, OpenWorld: true,
	}
	encoded, _ := json.Marshal(offered.InputSchema) // It came from JSON.
	if err := json.Unmarshal(encoded, definition.Input); err != nil || definition.Input.Type != "object" {
		return nil, errors.Join(err, errors.New("its input is not described as an object"))
	}
	return tool.New(definition, func(ctx context.Context, arguments json.RawMessage) (any, error) {
		result, err := p.call(ctx, &sdk.CallToolParams{Name: offered.Name, Arguments: arguments}, definition.Idempotent)
		if err != nil {
			return nil, err
		}
		reply := replyOf(result)
		if result.IsError {
			return nil, fault.Invalid("The plugin %s could not do it: %.500s", p.Name, reply.Text)
		}
		return reply, nil
	})
}

var unacceptable = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// nameOf keeps names apart that are the same once they have been made acceptable.
func nameOf(plugin, offered string) string {
	name := plugin + "_" + offered
	if len(name) <= maxName && !unacceptable.MatchString(name) {
		return name
	}
	return fmt.Sprintf("%.*s_%.3x", maxName-7, unacceptable.ReplaceAllString(name, "_"), sha256.Sum256([]byte(name)))
}

func replyOf(result *sdk.CallToolResult) (reply Reply) {
	var parts []string
	for _, content := range result.Content {
		if text, ok := content.(*sdk.TextContent); ok {
			parts = append(parts, text.Text)
		} else {
			reply.Truncated = true
		}
	}
	whole := strings.Join(parts, "\n")
	reply.Text = whole[:tool.FittingText(whole)]
	structured, _ := json.Marshal(result.StructuredContent)
	if len(structured) <= tool.PageBytes {
		reply.Structured = result.StructuredContent
	}
	reply.Truncated = reply.Truncated || reply.Text != whole || len(structured) > tool.PageBytes
	return reply
}
