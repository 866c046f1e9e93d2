package modelreader

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/llm"
	"floatchat/internal/testenv"
)

const llamaKey = "local-test-key"

// startLlama runs the server and the small model that .ci/install-llama provides.
func startLlama(t *testing.T) (*llm.Models, llm.Choice) {
	t.Helper()
	program, weights := os.Getenv("FLOATCHAT_TEST_LLAMA_SERVER"), os.Getenv("FLOATCHAT_TEST_LLAMA_MODEL")
	if program == "" || weights == "" {
		testenv.Missing(t, `llama.cpp is not set up: run eval "$(.ci/install-llama)"`)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	listener.Close()

	server := exec.CommandContext(t.Context(), program, "--model", weights, "--host", "127.0.0.1", "--port", port, "--api-key", llamaKey,
		"--threads", "1", "--parallel", "1", "--ctx-size", "8192", "--log-disable",
		// Conda-forge's build writes three times as fast without flash attention and half precision.
		"--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32")
	server.Stderr = os.Stderr
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })

	models, err := llm.New(llm.Config{Addresses: map[llm.Provider]string{llm.Compatible: "http://127.0.0.1:" + port}, Timeout: 8 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	choice := llm.Choice{Provider: llm.Compatible, APIKey: llamaKey}
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		if err = models.Validate(t.Context(), choice); err == nil {
			return models, choice
		}
		if time.Now().After(deadline) {
			t.Fatalf("the server did not start: %v", err)
		}
	}
}

// askedOnce repeats the model's first reply, since each takes minutes and this model repairs nothing.
type askedOnce struct {
	Models
	reply json.RawMessage
}

func (a *askedOnce) Generate(ctx context.Context, choice llm.Choice, request llm.Request) (json.RawMessage, error) {
	var err error
	if a.reply == nil {
		a.reply, err = a.Models.Generate(ctx, choice, request)
	}
	return a.reply, err
}

func TestWithLlamaCpp(t *testing.T) {
	models, choice := startLlama(t)

	t.Run("a wrong key is noticed", func(t *testing.T) {
		if err := models.Validate(t.Context(), llm.Choice{Provider: llm.Compatible, APIKey: "wrong"}); err == nil || fault.From(err).Code != fault.InvalidAPIKey {
			t.Errorf("Validate: %v", err)
		}
	})

	// The model is too small to read well, which makes it a true source of nonsense.
	t.Run("nonsense is not believed", func(t *testing.T) {
		model := &askedOnce{Models: models}
		reply, err := Read(t.Context(), model, choice, Request{Question: "sharks in the Red Sea", Now: now, Partial: decoded(t, redSea), Unexplained: []string{"sharks"}})
		t.Logf("%s, from %s", outcome(reply), model.reply)
		var written draft
		if err != nil || json.Unmarshal(model.reply, &written) != nil || written.Verdict == "" || written.Intent == nil {
			t.Errorf("the server did not hold the model to the schema: %v", err)
		}
		if reply.Confident && !reply.OutOfScope {
			t.Errorf("a wrong reading passed: %s", quoted(reply.Intent))
		}
	})
}
