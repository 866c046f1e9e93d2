package graph_test

import (
	"strings"
	"testing"
)

func TestConversationsPreferencesAndMemoryThroughTheAPI(t *testing.T) {
	a := serve(t, nil)
	for _, step := range []struct{ operation, want string }{
		{`mutation { ask(input: {question: "temperature in the gulf", pick: 1, conversationId: "c"}) { run { answer { reading { source } } } } }`, `"source":"USER"`},
		{`mutation { renameConversation(id: "c", title: "Gulfs") { conversation { title } } }`, `"title":"Gulfs"`},
		{`{ conversations { id turns { number answer { status } } } }`, `"id":"c","turns":[{"number":1,"answer":{"status":"NO_DATA"}}]`},
		{`{ memories { kind key } }`, `"kind":"READING","key":"temperature in the gulf"`},
		{`mutation { clearMemory(key: "") { forgotten userErrors { code } } }`, `"forgotten":0,"userErrors":[{"code":"INVALID_INPUT"}]`},
		{`mutation { clearMemory { forgotten } }`, `"forgotten":1`},
		{`mutation { deleteConversation(id: "c") { deletedId } }`, `"deletedId":"c"`},
		{`mutation { deleteConversation(id: "c") { deletedId userErrors { code } } }`, `"deletedId":null,"userErrors":[{"code":"DATA_NOT_FOUND"}]`},
		{`mutation { setPreferences(input: {period: "since 2020"}) { userErrors { code } } }`, `"userErrors":[]`},
		{`mutation { setPreferences(input: {regions: "Zorbia"}) { preferences { period } } }`, `"preferences":null`},
		{`{ preferences { quality period regions } }`, `"quality":null,"period":"since 2020","regions":[]`},
		{`{ completions(prefix: "salinity in the Arab") }`, `Arabian Sea`},
		{`mutation { setDefaultModel(provider: OPENAI, model: "m") { modelProviders { provider model default } } }`, `"provider":"OPENAI","model":"m","default":true`},
		// No address is set for this provider, so nothing is called.
		{`mutation { validateModel(input: {provider: COMPATIBLE, apiKey: "secret"}) { valid } }`, `"valid":false`},
	} {
		if r := a.post(step.operation, nil); len(r.Errors) > 0 || !strings.Contains(r.body, step.want) {
			t.Errorf("%s\n got %s\nwant %s", step.operation, r.body, step.want)
		}
	}
}
