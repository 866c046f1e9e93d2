package llm

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

// gemini speaks models.generateContent: https://ai.google.dev/api
var gemini = service{
	name: "Gemini", host: "https://generativelanguage.googleapis.com", path: "/v1beta",
	keyVariable: "GEMINI_API_KEY", model: "gemini-flash-latest",

	authorise: func(header http.Header, key Key) { header.Set("X-Goog-Api-Key", string(key)) },
	probe:     func(choice Choice) call { return call{path: geminiPath(choice.Model)} },
	generate: func(model string, request Request) call {
		return call{geminiPath(model) + ":generateContent", object{
			"systemInstruction": object{"parts": []object{{"text": request.System}}},
			"contents":          []object{{"role": "user", "parts": []object{{"text": request.User}}}},
			"generationConfig": object{
				"responseMimeType": "application/json", "responseJsonSchema": request.Schema.document(plain),
				"maxOutputTokens": maxHostedTokens,
			},
		}}
	},
	read: readGemini,
}

func geminiPath(model string) string {
	return "/models/" + url.PathEscape(strings.TrimPrefix(model, "models/"))
}

func readGemini(body []byte) (reply, error) {
	var response struct {
		PromptFeedback struct{ BlockReason string }
		Candidates     []struct {
			FinishReason string
			Content      struct {
				Parts []struct {
					Text    string
					Thought bool
				}
			}
		}
	}
	if err := json.Unmarshal(body, &response); err != nil {
		return reply{}, err
	}
	if response.PromptFeedback.BlockReason != "" {
		return reply{refused: true}, nil
	}
	if len(response.Candidates) == 0 {
		return reply{}, errNoReply
	}
	candidate := response.Candidates[0]
	switch candidate.FinishReason {
	case "STOP", "":
	case "MAX_TOKENS":
		return reply{cutOff: true}, nil
	default: // SAFETY, RECITATION, PROHIBITED_CONTENT and the like
		return reply{refused: true}, nil
	}
	var text strings.Builder
	for _, part := range candidate.Content.Parts {
		if !part.Thought {
			text.WriteString(part.Text)
		}
	}
	return reply{text: text.String()}, nil
}
