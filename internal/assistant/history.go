package assistant

import (
	"context"
	"strings"
	"unicode/utf8"

	"floatchat/internal/access"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/language"
	"floatchat/internal/memory"
	"floatchat/internal/plan"
	"floatchat/internal/user"
)

// MaxPage is the most conversations, turns, memories or completions that one call returns.
const MaxPage = 200

func validatePage(size, skip int) error {
	if size < 1 || size > MaxPage || skip < 0 {
		return fault.Invalid("A page has 1 to %d items, and skips none or more.", MaxPage)
	}
	return nil
}

// ListConversations returns a page of the user's conversations, the most recently used first.
func (a *Assistant) ListConversations(ctx context.Context, size, skip int) ([]conversation.Conversation, error) {
	if err := validatePage(size, skip); err != nil {
		return nil, err
	}
	return a.Conversations.Conversations(ctx, user.Of(ctx).ID, "", skip, size)
}

// Conversation returns one of the user's conversations, or nil.
func (a *Assistant) Conversation(ctx context.Context, id string) (*conversation.Conversation, error) {
	if err := validateName(id); err != nil || id == "" {
		return nil, err
	}
	found, err := a.Conversations.Conversations(ctx, user.Of(ctx).ID, id, 0, 1)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// Turns returns, in order, the last turns of a conversation that come before a number.
func (a *Assistant) Turns(ctx context.Context, id string, last, before int) ([]conversation.Turn, error) {
	if err := validatePage(last, 0); err != nil {
		return nil, err
	}
	return a.Conversations.Turns(ctx, user.Of(ctx).ID, id, before, last)
}

func (a *Assistant) existing(ctx context.Context, id string) (*conversation.Conversation, error) {
	found, err := a.Conversation(ctx, id)
	if err == nil && found == nil {
		err = fault.New(fault.DataNotFound, "There is no conversation named %q.", id)
	}
	return found, err
}

// RenameConversation changes a conversation's title. Its ID stays.
func (a *Assistant) RenameConversation(ctx context.Context, id, title string) (*conversation.Conversation, error) {
	if title = strings.TrimSpace(title); title == "" {
		return nil, fault.Invalid("The title is empty.")
	}
	if err := validateName(title); err != nil {
		return nil, err
	}
	found, err := a.existing(ctx, id)
	if err != nil {
		return nil, err
	}
	found.Title = title
	return found, a.Conversations.RenameConversation(ctx, user.Of(ctx).ID, id, title)
}

// DeleteConversation removes a conversation and its turns.
func (a *Assistant) DeleteConversation(ctx context.Context, id string) error {
	if _, err := a.existing(ctx, id); err != nil {
		return err
	}
	return a.Conversations.DeleteConversation(ctx, user.Of(ctx).ID, id)
}

// Memories returns a page of one kind of lesson, the most useful first. No kind means all that has been learnt for the user, which leaves out costs and calls.
func (a *Assistant) Memories(ctx context.Context, kind memory.Kind, size, skip int) ([]memory.Entry, error) {
	if err := validatePage(size, skip); err != nil {
		return nil, err
	}
	owner, err := ownerOf(ctx, kind)
	if err != nil {
		return nil, err
	}
	if kind == memory.Cost {
		a.saveCosts()
	}
	entries, err := a.Memory.List(ctx, owner, kind)
	entries = entries[min(skip, len(entries)):]
	return entries[:min(size, len(entries))], err
}

// Forget removes the lessons that Memories gives for a kind, or only that with a key, and counts them.
func (a *Assistant) Forget(ctx context.Context, kind memory.Kind, key string) (int, error) {
	owner, err := ownerOf(ctx, kind)
	if err != nil {
		return 0, err
	}
	if kind == memory.Cost {
		return a.engine.Costs.Forget(ctx, key)
	}
	if normal := questionKey(key); normal != "" && kind != memory.Call {
		key = normal
	}
	return a.Memory.Forget(ctx, owner, kind, key)
}

// ownerOf refuses a reader the kinds that are learnt from everyone's work.
func ownerOf(ctx context.Context, kind memory.Kind) (string, error) {
	owner, shared := map[memory.Kind]string{memory.Cost: plan.CostOwner, memory.Call: memory.CallOwner}[kind]
	if !shared {
		return user.Of(ctx).ID, nil
	}
	return owner, access.Check(ctx, access.SharedMemories)
}

// Complete returns whole questions that continue what the user has typed.
func (a *Assistant) Complete(prefix string, limit int) ([]string, error) {
	if err := validatePage(limit, 0); err != nil || utf8.RuneCountInString(prefix) > language.MaxQuestionLength {
		return nil, err
	}
	return a.parser().Complete(prefix, limit), nil
}
