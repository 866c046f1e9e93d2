package llm

import (
	"errors"
	"net/http"
	"net/url"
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
