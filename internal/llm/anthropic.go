package llm

import (
	"encoding/json"
	"net/http"
)

const replyTool = "reply"

// anthropic speaks the Messages API: https://platform.claude.com/docs
//
// The schema goes as a tool's, because structured outputs allow only 24 optional properties.
// The tool is asked for in words, because a forced call is refused by a model that thinks first.
var anthropic = service{
	name: "Anthropic", host: "https://api.anthropic.com", path: "/v1",
	keyVariable: "ANTHROPIC_API_KEY", model: "claude-haiku-5-5",

	authorise: func(header http.Header, key Key) {
		header.Set("X-Api-Key", string(key))
		header.Set("Anthropic-Version", "2023-06-01")
	},
	probe: describeModel,
	generate: func(model string, request Request) call {
		return call{"/messages", object{
			"model": model, "max_tokens": maxHostedTokens,
			"system":      request.System + "\n\nAlways answer by calling the " + replyTool + " tool, once.",
			"messages":    []object{{"role": "user", "content": request.User}},
			"tools":       []object{{"name": replyTool, "description": "Hands in the reply.", "input_schema": request.Schema.document(plain)}},
			"tool_choice": object{"type": "auto", "disable_parallel_tool_use": true},
		}}
	},
	read: readAnthropic,
}

func readAnthropic(body []byte) (reply, error) {
	var response struct {
		StopReason string `json:"stop_reason"`
		Content    []struct {
			Type, Name, Text string
			Input            json.RawMessage
		}
	}
	if err := json.Unmarshal(body, &response); err != nil {
		return reply{}, err
	}
	if response.StopReason == "" {
		return reply{}, errNoReply
	}
	result := reply{
		refused: response.StopReason == "refusal",
		cutOff:  response.StopReason == "max_tokens" || response.StopReason == "model_context_window_exceeded",
	}
	for _, block := range response.Content {
		if block.Type == "tool_use" && block.Name == replyTool {
			result.text = string(block.Input)
			break
		}
		result.text += block.Text
	}
	return result, nil
}
