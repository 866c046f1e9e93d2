// Package llm asks language models for JSON, over each provider's HTTP API.
// A key goes only to its own provider's address, in a header. It is in no error, and a request's key is not kept.
// Every error holds a *fault.Error.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"floatchat/internal/access"
	"floatchat/internal/fault"
	"floatchat/internal/retry"
	"floatchat/internal/telemetry"
)

const (
	defaultTimeout = 20 * time.Second
	// validationTimeout leaves a caller time to answer within two seconds.
	validationTimeout = 1900 * time.Millisecond
	maxKeyBytes       = 4096
)

// ErrMalformed is the cause of an error for a reply that is not one whole JSON object. Asking again may mend it.
var ErrMalformed = errors.New("the reply is not a JSON object")

// Request is one exchange with a model.
type Request struct {
	System string
	User   string
	// Schema describes an object. Providers hold to it more or less strictly, so the caller still checks the reply,
	// in which an optional property may be absent or null.
	Schema *Schema
}

// Models calls the providers. It is safe for concurrent use.
type Models struct {
	keys      map[Provider]Key
	addresses map[Provider]string
	timeout   time.Duration
	client    *http.Client
	policy    retry.Policy
	preferred atomic.Pointer[preference] // never holds a key
}

// New checks the settings. It uses no network.
func New(config Config) (*Models, error) {
	m := &Models{
		keys: maps.Clone(config.Keys), addresses: map[Provider]string{}, timeout: cmp.Or(config.Timeout, defaultTimeout), policy: brisk,
		// Go would pass a key in a provider's own header on to wherever a redirect points.
		client: &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}
	for _, provider := range Providers {
		if address := cmp.Or(config.Addresses[provider], services[provider].host); address != "" {
			var err error
			if m.addresses[provider], err = baseAddress(provider, address); err != nil {
				return nil, err
			}
		}
	}
	if err := m.SetDefault(config.Provider, config.Model); err != nil {
		return nil, err
	}
	return m, nil
}

// SetDefault switches the provider and model of the requests that choose none. None turns the default off,
// an empty model means the provider's usual one, and a model with no provider is Gemini's.
func (m *Models) SetDefault(provider Provider, model string) error {
	choice, err := tidy(Choice{Provider: provider, Model: model})
	if err != nil {
		return err
	}
	if choice.Provider == "" && choice.Model != "" {
		choice.Provider = Gemini
	}
	choice.Provider = cmp.Or(choice.Provider, None)
	if choice.Provider != None && m.addresses[choice.Provider] == "" {
		return noAddress(choice.Provider)
	}
	m.preferred.Store(&preference{choice, m.policy.NewCircuit()})
	return nil
}

// Enabled reports whether the request or the operator chose a model. When it is false, call nothing else.
func (m *Models) Enabled(choice Choice) bool {
	provider, _ := ParseProvider(string(choice.Provider))
	return provider != None && (choice != Choice{} || m.preferred.Load().Provider != None)
}

// Permitted returns what a context's user may have of a choice. A stranger has only a hosted model, with a key of their own.
func Permitted(ctx context.Context, choice Choice) Choice {
	provider, _ := ParseProvider(string(choice.Provider))
	if access.May(ctx, access.OperatorsModels) || strings.TrimSpace(string(choice.APIKey)) != "" && provider != Compatible {
		return choice
	}
	return Choice{Provider: None}
}

// Name returns the model that a choice would use, for showing beside its reading.
func (m *Models) Name(choice Choice) string {
	choice, _ = m.complete(choice)
	return cmp.Or(choice.Model, services[choice.Provider].name)
}

// ProviderStatus is what users may know of a provider's settings.
type ProviderStatus struct {
	Provider Provider `json:"provider"`
	// Model is used when a request names none. It is empty when that is left to the server.
	Model string `json:"model"`
	// Available providers have an address, so a request that brings a key can use them.
	Available bool `json:"available"`
	// Ready providers need nothing from the request.
	Ready   bool `json:"ready"`
	Default bool `json:"default"`
}

// Status lists the providers. It uses no network.
func (m *Models) Status() []ProviderStatus {
	statuses := make([]ProviderStatus, len(Providers))
	for i, provider := range Providers {
		choice, err := m.complete(Choice{Provider: provider})
		statuses[i] = ProviderStatus{
			Provider: provider, Model: choice.Model, Available: m.addresses[provider] != "",
			Ready: err == nil, Default: provider == m.preferred.Load().Provider,
		}
	}
	return statuses
}

// Validate checks a choice's key and model with one call, and returns within two seconds.
// Only INVALID_API_KEY says that the key is bad: other errors leave that unknown.
func (m *Models) Validate(ctx context.Context, choice Choice) error {
	if Permitted(ctx, choice) != choice {
		return access.Check(ctx, access.OperatorsModels)
	}
	choice, err := m.complete(choice)
	if err != nil {
		return err
	}
	_, err = m.send(ctx, choice, services[choice.Provider].probe(choice), validationTimeout)
	return err
}

// Generate returns the model's reply, a JSON object. It retries what may pass. The errors are INVALID_API_KEY,
// RATE_LIMIT_EXCEEDED, QUERY_TIMEOUT, SERVER_UNAVAILABLE, INVALID_INPUT for a choice that cannot be used,
// and QUERY_PARSE_ERROR for a refusal or for a reply that is cut off or not JSON.
func (m *Models) Generate(ctx context.Context, choice Choice, request Request) (_ json.RawMessage, err error) {
	if choice, err = m.complete(choice); err != nil {
		return nil, err
	}
	ctx, end := telemetry.ModelCall(ctx, string(choice.Provider))
	service := services[choice.Provider]
	body, err := m.deliver(ctx, choice, service.generate(choice.Model, request))
	defer func() { end(tokensOf(body), err) }()
	if err != nil {
		return nil, err
	}
	reply, err := service.read(body)
	// Some servers ignore the schema, and their models fence the JSON as Markdown.
	text := strings.TrimSpace(strings.TrimPrefix(strings.Trim(strings.TrimSpace(reply.text), "`"), "json"))
	switch {
	case err != nil:
		return nil, failure(fault.ServerUnavailable, "%s sent something other than a model's reply.", service.name).Because(err)
	case reply.refused:
		return nil, failure(fault.QueryParseError, "The model declined to read the question.")
	case reply.cutOff:
		return nil, failure(fault.QueryParseError, "The model's reply was cut off before its end.")
	case !strings.HasPrefix(text, "{") || !json.Valid([]byte(text)):
		return nil, failure(fault.QueryParseError, "The model's reply was not the JSON that was asked for.").Because(ErrMalformed)
	}
	return json.RawMessage(text), nil
}

// complete fills in a choice from the operator's settings. It returns as much as it settled, even with an error.
func (m *Models) complete(choice Choice) (Choice, error) {
	choice, err := tidy(choice)
	if err != nil {
		return Choice{}, err
	}
	preferred := m.preferred.Load()
	switch {
	case choice.Provider == "" && choice.APIKey != "":
		return Choice{}, fault.Invalid("Name the provider with the key, so that it goes to no other.")
	case choice.Provider == "" && choice.Model != "" && preferred.Provider == None:
		choice.Provider = Gemini
	}
	if choice.Provider = cmp.Or(choice.Provider, preferred.Provider); choice.Provider == None {
		return Choice{}, fault.Invalid("No language model is chosen.").Suggest("Set FLOATCHAT_MODEL_PROVIDER.")
	}
	service := services[choice.Provider]
	if choice.Provider == preferred.Provider {
		choice.Model = cmp.Or(choice.Model, preferred.Model)
	}
	choice.Model, choice.APIKey = cmp.Or(choice.Model, service.model), cmp.Or(choice.APIKey, m.keys[choice.Provider])
	switch {
	case m.addresses[choice.Provider] == "":
		return choice, noAddress(choice.Provider)
	case choice.APIKey == "" && choice.Provider != Compatible:
		return choice, failure(fault.InvalidAPIKey, "%s needs an API key: send one, or set %s.", service.name, service.keyVariable)
	case len(choice.APIKey) > maxKeyBytes || strings.ContainsFunc(string(choice.APIKey), func(r rune) bool { return r <= ' ' || r > '~' }):
		return choice, failure(fault.InvalidAPIKey, "The API key is too long, or has a space or a character that no key has.")
	}
	return choice, nil
}

var modelName = regexp.MustCompile(`^([A-Za-z0-9][\w.:/@+-]{0,199})?$`)

func tidy(choice Choice) (Choice, error) {
	provider, err := ParseProvider(string(choice.Provider))
	choice = Choice{Provider: provider, Model: strings.TrimSpace(choice.Model), APIKey: Key(strings.TrimSpace(string(choice.APIKey)))}
	if err == nil && !modelName.MatchString(choice.Model) {
		err = fault.Invalid("A model's name has at most 200 letters, digits and marks such as - . : and /.")
	}
	return choice, err
}

func noAddress(provider Provider) error {
	return fault.Invalid("That provider has no address: the operator sets one in %s.", addressVariable(provider))
}
