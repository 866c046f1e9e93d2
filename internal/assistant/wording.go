package assistant

import "floatchat/internal/intent"

// Wording returns a question that means the Intent. It refuses with INVALID_INPUT one that could not be run.
func (a *Assistant) Wording(in intent.Intent) (string, error) {
	if err := a.Check(Request{Intent: &in}); err != nil {
		return "", err
	}
	return a.print(in), nil
}
