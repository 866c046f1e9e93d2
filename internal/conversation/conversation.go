// Package conversation defines what is kept of a user: their conversations and their preferences.
package conversation

import (
	"context"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/intent"
)

// Conversation is a series of questions, each of which may build on the last.
type Conversation struct {
	// ID is the name that the user or their client chose.
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	CreatedAt time.Time `json:"createdAt"`
	UpdatedAt time.Time `json:"updatedAt"`
	TurnCount int       `json:"turnCount"`
}

// Turn is a question and its answer.
type Turn struct {
	// Number counts a conversation's turns from 1.
	Number   int
	Question string
	AskedAt  time.Time
	Answer   *answer.Answer
	// Context is nil when the question was not understood.
	Context *Context
}

// Context is what a follow-up can build on.
type Context struct {
	// Intent is as it was said, with no defaults or preferences, so that those follow a change of subject.
	Intent intent.Intent `json:"intent"`
	// Floats and Profiles are the first rows of the result.
	Floats   []string  `json:"floats,omitempty"`
	Profiles []argo.ID `json:"profiles,omitempty"`
	// NamedPlace and NamedTime record words such as "worldwide" and "ever", which leave no trace in the Intent.
	NamedPlace bool `json:"namedPlace,omitempty"`
	NamedTime  bool `json:"namedTime,omitempty"`
}

// Preferences fill the gaps in a question that is asked in words.
type Preferences struct {
	Quality argo.Quality `json:"quality,omitempty"`
	// Period is words, such as "the last 5 years", so that it moves with the clock.
	Period string `json:"period,omitempty"`
	// Regions are the names of places.
	Regions       []string `json:"regions,omitempty"`
	ExcludeFloats []string `json:"excludeFloats,omitempty"`
}

// Store keeps each owner's conversations and preferences.
type Store interface {
	// AddTurn numbers the turn, and starts the conversation if it is new.
	AddTurn(ctx context.Context, owner, id string, turn Turn) (number int, err error)
	// LastContext returns that of the last turn that has one, or nil.
	LastContext(ctx context.Context, owner, id string) (*Context, error)
	// Conversations lists up to limit of them, the most recently used first, after skipping some. An id keeps that one alone.
	Conversations(ctx context.Context, owner, id string, skip, limit int) ([]Conversation, error)
	// Turns returns up to limit turns, in order, that end before the given number.
	Turns(ctx context.Context, owner, id string, before, limit int) ([]Turn, error)
	RenameConversation(ctx context.Context, owner, id, title string) error
	DeleteConversation(ctx context.Context, owner, id string) error

	Preferences(ctx context.Context, owner string) (Preferences, error)
	SetPreferences(ctx context.Context, owner string, preferences Preferences) error
}
