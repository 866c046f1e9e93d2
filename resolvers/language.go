package resolvers

import (
	"context"

	"floatchat/graph/model"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/linefile"
	"floatchat/internal/llm"
)

func (q query) Completions(_ context.Context, prefix string, first int) ([]string, error) {
	return q.Assistant.Complete(prefix, first)
}

func (q query) ModelProviders(context.Context) ([]*llm.ProviderStatus, error) {
	return pointers(q.Models.Status(), nil)
}

func (m mutation) SetDefaultModel(ctx context.Context, provider llm.Provider, name *string) (*model.SetDefaultModelPayload, error) {
	var err error = fault.Invalid("This would change one replica alone.").Suggest("Set model.provider in the configuration of each.")
	if !m.Replicated {
		err = m.Models.SetDefault(provider, orZero(name))
	}
	refusals, err := userErrors(ctx, err, fault.InvalidAPIKey)
	providers, err := pointers(m.Models.Status(), err)
	return &model.SetDefaultModelPayload{ModelProviders: providers, UserErrors: refusals}, err
}

func (m mutation) ValidateModel(ctx context.Context, input llm.Choice) (*model.ValidateModelPayload, error) {
	refusals, err := userErrors(ctx, m.Models.Validate(ctx, input), fault.InvalidAPIKey, fault.QueryTimeout, fault.ServerUnavailable, fault.QueryParseError)
	return &model.ValidateModelPayload{Valid: refusals == nil, UserErrors: refusals}, err
}

func (modelInput) APIKey(_ context.Context, choice *llm.Choice, key *string) error {
	choice.APIKey = llm.Key(orZero(key))
	return nil
}

func (query) ReadLine(_ context.Context, text string) (*intent.Line, error) {
	line, err := linefile.Read([]byte(text))
	return &line, err
}
