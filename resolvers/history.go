package resolvers

import (
	"cmp"
	"context"
	"math"

	"floatchat/graph/model"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/memory"
)

// History is what is kept of the user. A refusal is an INVALID_INPUT or DATA_NOT_FOUND error.
type History interface {
	ListConversations(ctx context.Context, size, skip int) ([]conversation.Conversation, error)
	// Conversation returns nil when there is none.
	Conversation(ctx context.Context, id string) (*conversation.Conversation, error)
	Turns(ctx context.Context, id string, last, before int) ([]conversation.Turn, error)
	RenameConversation(ctx context.Context, id, title string) (*conversation.Conversation, error)
	DeleteConversation(ctx context.Context, id string) error
	Preferences(ctx context.Context) (conversation.Preferences, error)
	SetPreferences(ctx context.Context, preferences conversation.Preferences) error
	Memories(ctx context.Context, kind memory.Kind, size, skip int) ([]memory.Entry, error)
	// Forget removes everything when the key is empty.
	Forget(ctx context.Context, kind memory.Kind, key string) (int, error)
}

func pointers[T any](items []T, err error) ([]*T, error) {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all, err
}

func (q query) Conversations(ctx context.Context, first, skip int) ([]*conversation.Conversation, error) {
	return pointers(q.History.ListConversations(ctx, first, skip))
}

func (q query) Conversation(ctx context.Context, id string) (*conversation.Conversation, error) {
	return q.History.Conversation(ctx, id)
}

func (t turns) Turns(ctx context.Context, c *conversation.Conversation, last int, before *int) ([]*conversation.Turn, error) {
	return pointers(t.History.Turns(ctx, c.ID, last, *cmp.Or(before, new(math.MaxInt32))))
}

func (m mutation) RenameConversation(ctx context.Context, id, title string) (*model.RenameConversationPayload, error) {
	renamed, err := m.History.RenameConversation(ctx, id, title)
	refusals, err := userErrors(ctx, err)
	return &model.RenameConversationPayload{Conversation: renamed, UserErrors: refusals}, err
}

func (m mutation) DeleteConversation(ctx context.Context, id string) (*model.DeleteConversationPayload, error) {
	refusals, err := userErrors(ctx, m.History.DeleteConversation(ctx, id))
	if refusals != nil {
		return &model.DeleteConversationPayload{UserErrors: refusals}, nil
	}
	return &model.DeleteConversationPayload{DeletedID: &id}, err
}

func (q query) Preferences(ctx context.Context) (*conversation.Preferences, error) {
	preferences, err := q.History.Preferences(ctx)
	return &preferences, err
}

func (m mutation) SetPreferences(ctx context.Context, input conversation.Preferences) (*model.SetPreferencesPayload, error) {
	refusals, err := userErrors(ctx, m.History.SetPreferences(ctx, input))
	if refusals != nil {
		return &model.SetPreferencesPayload{UserErrors: refusals}, nil
	}
	return &model.SetPreferencesPayload{Preferences: &input}, err
}

func (q query) Memories(ctx context.Context, first, skip int, kind *memory.Kind) ([]*memory.Entry, error) {
	return pointers(q.History.Memories(ctx, orZero(kind), first, skip))
}

func (m mutation) ClearMemory(ctx context.Context, key *string, kind *memory.Kind) (*model.ClearMemoryPayload, error) {
	forgotten, err := 0, error(fault.Invalid("The key is empty. Leave it out to forget everything."))
	if key == nil || *key != "" {
		forgotten, err = m.History.Forget(ctx, orZero(kind), orZero(key))
	}
	refusals, err := userErrors(ctx, err)
	return &model.ClearMemoryPayload{Forgotten: forgotten, UserErrors: refusals}, err
}
