package llm

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"

	"floatchat/internal/telemetry"
)

// service is one provider's API.
type service struct {
	name        string // as it starts a sentence
	host, path  string
	keyVariable string
	model       string // a quick, cheap one

	authorise func(http.Header, Key)
	// probe is the cheapest call that fails with a bad key or an unknown model.
	probe    func(Choice) call
	generate func(model string, request Request) call
	read     func(body []byte) (reply, error)
}

var services = map[Provider]service{Gemini: gemini, OpenAI: openAI, Anthropic: anthropic, Compatible: compatible}

// call is a POST of JSON, or a GET when it has no body.
type call struct {
	path string
	body object
}

type object = map[string]any

type reply struct {
	text            string
	refused, cutOff bool
}

// maxHostedTokens leaves room for the thinking that counts towards a reply's length.
const maxHostedTokens = 8192

var errNoReply = errors.New("the response holds no reply")

func describeModel(choice Choice) call { return call{path: "/models/" + url.PathEscape(choice.Model)} }

// tokensOf reads a reply's usage under any provider's names for it. What is absent or odd counts as none.
func tokensOf(body []byte) telemetry.Tokens {
	var response struct {
		Usage struct {
			Prompt     uint32 `json:"prompt_tokens"`
			Completion uint32 `json:"completion_tokens"`
			Input      uint32 `json:"input_tokens"`
			Output     uint32 `json:"output_tokens"`
		}
		UsageMetadata struct{ PromptTokenCount, CandidatesTokenCount, ThoughtsTokenCount uint32 }
	}
	_ = json.Unmarshal(body, &response)
	usage, metadata := response.Usage, response.UsageMetadata
	return telemetry.Tokens{
		Input:  max(usage.Prompt, usage.Input, metadata.PromptTokenCount),
		Output: max(usage.Completion, usage.Output, metadata.CandidatesTokenCount+metadata.ThoughtsTokenCount),
	}
}
