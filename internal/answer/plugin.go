package answer

// PluginCall is a call of a plugin's tool that a model proposed, and its outcome.
type PluginCall struct {
	Tool string `json:"tool"`
	// Arguments is a JSON object.
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
	// Truncated is set when a part of the reply is left out.
	Truncated bool `json:"truncated"`
}
