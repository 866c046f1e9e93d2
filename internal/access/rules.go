// Package access says who may do what, and defines the credentials by which a user is known.
// Every way in calls Check, and what has no rule is refused to everyone.
package access

import (
	"context"
	"maps"
	"strings"

	"floatchat/internal/fault"
	"floatchat/internal/user"
)

// need is the least that someone must be.
type need int

const (
	// anyone has been let in, if only to a public server. A guest also has a cookie, and so can be told from others.
	anyone need = iota + 1
	guest
	reader
	administrator
)

// The things to use that are no one field, tool or route.
const (
	// ReadingPlugins and ChangingPlugins are plugins' tools, which run with the operator's rights and keys.
	ReadingPlugins  = "plugins"
	ChangingPlugins = "plugins that change things"
	SharedMemories  = "the memories of everyone's costs and tool calls"
	OperatorsModels = "this server's language models"
)

// rules names GraphQL's fields by their type, tools after "the tool", and routes after "the route".
// What belongs to a user is kept from the others by whatever holds it.
var rules = merged(
	each(anyone, "the route ", "/graphql /mcp /mcp/ /api/ /terminal/ask /exports/ /charts/"),
	each(reader, "the route ", "/downloads/"),
	each(administrator, "the route ", "/uploads"),

	each(anyone, "Query.", `__schema __type analyze run variables status float floats profile profiles measurements floatPositions
		outline starters wording completions conversations conversation preferences memories modelProviders readLine inventory
		intake jobs job knowledge searchDocuments documents document`),
	each(administrator, "Query.", "files selections"),
	each(anyone, "Mutation.", "ask cancelRun validateModel"),
	each(guest, "Mutation.", "renameConversation deleteConversation setPreferences clearMemory"),
	each(reader, "Mutation.", "startExport cancelJob"),
	each(administrator, "Mutation.", `setDefaultModel estimateSync startSync refreshSelections removeSelection removeGrids rebuild
		ingestDocuments removeDocuments pullModel embedDocuments`),
	each(anyone, "Subscription.", "runEvents liveAnswer jobUpdates"),

	each(anyone, "the tool ", `ask analyze query_profiles query_measurements list_floats get_coverage get_catalog mixed_layer gradients
		anomalies water_masses similar_profiles described_profiles chart search_documents get_document explain heatwave_map
		heatwave_time_series atlas_table`),
	each(reader, "the tool ", "health"),
	each(administrator, "the tool ", "search_files cache_statistics cache_lookup cache_invalidate configuration"),

	map[string]need{ReadingPlugins: reader, ChangingPlugins: administrator, SharedMemories: administrator, OperatorsModels: reader},
)

// Route names a route for Check.
func Route(pattern string) string { return "the route " + pattern }

// Tool names one of FloatChat's own tools for Check.
func Tool(name string) string { return "the tool " + name }

func each(n need, prefix, names string) map[string]need {
	some := map[string]need{}
	for name := range strings.FieldsSeq(names) {
		some[prefix+name] = n
	}
	return some
}

func merged(parts ...map[string]need) map[string]need {
	all := map[string]need{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func standing(u user.User) need {
	switch {
	case u.IsAnonymous():
		return anyone
	case u.IsGuest():
		return guest
	}
	return map[user.Role]need{user.Reader: reader, user.Administrator: administrator}[u.Role]
}

// May reports whether a context's user may use something.
func May(ctx context.Context, action string) bool {
	needed, stated := rules[action]
	return stated && standing(user.Of(ctx)) >= needed
}

// Check is May as an error: INVALID_API_KEY for one who has not been let in, and else SECURITY_VIOLATION.
func Check(ctx context.Context, action string) error {
	var refusal *fault.Error
	switch needed, stated := rules[action]; {
	case May(ctx, action):
		return nil
	case user.Of(ctx).Role == "":
		return ErrUnknown()
	case !stated:
		refusal = fault.New(fault.SecurityViolation, "Nobody may use %s, for want of a rule of access.", action)
	case needed == administrator:
		refusal = fault.New(fault.SecurityViolation, "Only an administrator may use %s.", action)
	default:
		refusal = fault.New(fault.SecurityViolation, "Only a user who has signed in may use %s.", action)
	}
	refusal.Stage = fault.StageInput
	return refusal
}

// ErrUnknown is the refusal of a request that has no credential.
func ErrUnknown() error {
	return unidentified("This server needs you to sign in, or to send an API token.")
}

func unidentified(message string) error {
	refusal := fault.New(fault.InvalidAPIKey, "%s", message).Suggest("Send a token as Authorization: Bearer TOKEN. The server's operator makes one with floatchat tokens create.")
	refusal.Stage = fault.StageInput
	return refusal
}
