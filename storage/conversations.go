package storage

import (
	"context"
	"encoding/json"
	"slices"

	"floatchat/internal/conversation"
)

// AddTurn implements conversation.Store.
func (s *Store) AddTurn(ctx context.Context, owner, id string, turn conversation.Turn) (number int, err error) {
	answerJSON, err := json.Marshal(turn.Answer)
	if err != nil {
		return 0, err
	}
	contextJSON, err := json.Marshal(turn.Context)
	if err != nil {
		return 0, err
	}
	question := validText(turn.Question)
	err = s.write(ctx, func(tx *transaction) error {
		err := tx.exec(ctx, `INSERT INTO conversations SELECT CAST($1 AS VARCHAR), CAST($2 AS VARCHAR), left($3, 120), CAST($4 AS TIMESTAMP), $4, 0
WHERE NOT EXISTS (SELECT 1 FROM conversations WHERE owner = $1 AND id = $2)`, owner, id, question, turn.AskedAt)
		if err != nil {
			return err
		}
		const count = "UPDATE conversations SET turns = turns + 1, updated = $3 WHERE owner = $1 AND id = $2 RETURNING turns"
		if err := tx.queryRow(ctx, count, []any{owner, id, turn.AskedAt}, &number); err != nil {
			return err
		}
		return tx.exec(ctx, "INSERT INTO turns SELECT owner, id, turns, $3, updated, nullif($4, 'null'), $5 FROM conversations WHERE owner = $1 AND id = $2",
			owner, id, question, string(contextJSON), compressor().EncodeAll(answerJSON, nil))
	})
	return number, err
}

// LastContext implements conversation.Store.
func (s *Store) LastContext(ctx context.Context, owner, id string) (last *conversation.Context, err error) {
	const text = "SELECT context_json FROM turns WHERE owner = $1 AND conversation = $2 AND context_json IS NOT NULL ORDER BY number DESC LIMIT 1"
	err = s.readJSON(ctx, &last, text, owner, id)
	return last, err
}

// readJSON leaves the value as it is when there is no row.
func (s *Store) readJSON(ctx context.Context, value any, text string, args ...any) error {
	var encoded []byte
	return s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, args, []any{&encoded}, func() error { return json.Unmarshal(encoded, value) })
	})
}

// Conversations implements conversation.Store.
func (s *Store) Conversations(ctx context.Context, owner, id string, skip, limit int) (all []conversation.Conversation, err error) {
	const text = "SELECT id, title, created, updated, turns FROM conversations WHERE owner = $1 AND $2 IN ('', id) ORDER BY updated DESC, id LIMIT $3 OFFSET $4"
	var c conversation.Conversation
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, []any{owner, id, limit, skip}, []any{&c.ID, &c.Title, &c.CreatedAt, &c.UpdatedAt, &c.TurnCount}, func() error {
			all = append(all, c)
			return nil
		})
	})
	return all, err
}

// Turns implements conversation.Store.
func (s *Store) Turns(ctx context.Context, owner, id string, before, limit int) (turns []conversation.Turn, err error) {
	const text = "SELECT number, question, asked, answer_json FROM turns WHERE owner = $1 AND conversation = $2 AND number < CAST($3 AS BIGINT) ORDER BY number DESC LIMIT $4"
	var row conversation.Turn
	var packed []byte
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, []any{owner, id, before, limit}, []any{&row.Number, &row.Question, &row.AskedAt, &packed}, func() error {
			encoded, err := decompressor().DecodeAll(packed, nil)
			if err != nil {
				return err
			}
			turns = append(turns, row)
			return json.Unmarshal(encoded, &turns[len(turns)-1].Answer)
		})
	})
	slices.Reverse(turns)
	return turns, err
}

// RenameConversation implements conversation.Store.
func (s *Store) RenameConversation(ctx context.Context, owner, id, title string) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.exec(ctx, "UPDATE conversations SET title = $3 WHERE owner = $1 AND id = $2", owner, id, validText(title))
	})
}

// DeleteConversation implements conversation.Store.
func (s *Store) DeleteConversation(ctx context.Context, owner, id string) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.exec(ctx, "DELETE FROM turns WHERE owner = $1 AND conversation = $2", owner, id); err != nil {
			return err
		}
		return tx.exec(ctx, "DELETE FROM conversations WHERE owner = $1 AND id = $2", owner, id)
	})
}

// Preferences implements conversation.Store. Every question reads them, so they are kept where no other process can write them.
func (s *Store) Preferences(ctx context.Context, owner string) (preferences conversation.Preferences, err error) {
	if kept, found := s.preferences.Load(owner); found && s.Cluster() == nil {
		return kept.(conversation.Preferences), nil
	}
	if err = s.readJSON(ctx, &preferences, "SELECT preferences_json FROM preferences WHERE owner = $1", owner); err != nil || s.Cluster() != nil {
		return preferences, err
	}
	kept, _ := s.preferences.LoadOrStore(owner, preferences) // A write meanwhile has stored newer ones.
	return kept.(conversation.Preferences), nil
}

// SetPreferences implements conversation.Store.
func (s *Store) SetPreferences(ctx context.Context, owner string, preferences conversation.Preferences) error {
	encoded, err := json.Marshal(preferences)
	if err != nil {
		return err
	}
	s.preferring.Lock()
	defer s.preferring.Unlock()
	err = s.write(ctx, func(tx *transaction) error {
		if err := tx.exec(ctx, "DELETE FROM preferences WHERE owner = $1", owner); err != nil {
			return err
		}
		return tx.exec(ctx, "INSERT INTO preferences VALUES ($1, $2)", owner, string(encoded))
	})
	if err == nil && s.Cluster() == nil {
		s.preferences.Store(owner, preferences)
	}
	return err
}
