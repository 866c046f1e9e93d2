// Package assistant runs a question from its words to its Answer, and publishes each step as an event.
package assistant

import (
	"time"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

// Request is a question in words, an Intent, or both.
type Request struct {
	Question string `json:"question"`
	// Intent is run as it is, in place of a reading of the words. With a Question, it is the reading that the user picked.
	Intent *intent.Intent `json:"intent"`
	// ConversationID starts or continues the conversation of that name. Without one, the question stands alone.
	ConversationID string `json:"conversationId"`
	// Now sets the clock for relative words. The zero time means the real one.
	Now time.Time `json:"now"`
	// Here is the point that "here" and "near me" mean.
	Here *geo.Point `json:"here"`
}
