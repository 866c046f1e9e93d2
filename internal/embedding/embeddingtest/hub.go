package embeddingtest

import (
	"bytes"
	"crypto/sha1" //nolint:gosec // Git names small files by it.
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/nlpodyssey/safetensors"
)

// TinyModel returns the files of a model that loads and runs, with random weights: its vectors mean nothing.
func TinyModel(tb testing.TB) map[string][]byte {
	tb.Helper()
	random, tensors := rand.New(rand.NewPCG(1, 2)), map[string]safetensors.TensorView{}
	add := func(name string, shape ...uint64) {
		count := shape[0]
		if len(shape) > 1 {
			count *= shape[1]
		}
		var data []byte
		for range count {
			data, _ = binary.Append(data, binary.LittleEndian, random.Float32()-0.5)
		}
		tensors[name], _ = safetensors.NewTensorView(safetensors.F32, shape, data)
	}
	for _, name := range []string{"word", "position", "token_type"} {
		add("embeddings."+name+"_embeddings.weight", 16, 8)
	}
	const layer = "encoder.layer.0."
	for _, name := range []string{"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense", "intermediate.dense", "output.dense"} {
		add(layer+name+".weight", 8, 8)
		add(layer+name+".bias", 8)
	}
	for _, name := range []string{"embeddings.", layer + "attention.output.", layer + "output."} {
		add(name+"LayerNorm.weight", 8)
		add(name+"LayerNorm.bias", 8)
	}
	weights, err := safetensors.Serialize(tensors, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return map[string][]byte{
		"model.safetensors": weights,
		"config.json": []byte(`{"model_type": "bert", "hidden_act": "gelu", "hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2,
			"num_hidden_layers": 1, "max_position_embeddings": 16, "type_vocab_size": 16, "vocab_size": 16, "layer_norm_eps": 1e-12}`),
		"tokenizer.json": []byte(`{"pre_tokenizer": {"type": "BertPreTokenizer"}, "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
			"model": {"type": "WordPiece", "unk_token": "[UNK]", "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "warm": 3, "water": 4}}}`),
	}
}

// Hub serves files as Hugging Face does, under any model's name, and returns a value for HF_ENDPOINT.
// intercept, if given, sees each download first, and reports whether it answered.
func Hub(tb testing.TB, files map[string][]byte, intercept func(http.ResponseWriter, *http.Request) bool) string {
	var listing []map[string]any
	for path, content := range files {
		entry := map[string]any{"path": path, "size": len(content), "oid": fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))} //nolint:gosec // As above.
		if path == "model.safetensors" {
			entry["oid"], entry["lfs"] = "of the pointer", map[string]any{"oid": fmt.Sprintf("%x", sha256.Sum256(content))}
		}
		listing = append(listing, entry)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/models/{owner}/{name}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"sha": "c0ffee"}`) })
	routes.HandleFunc("GET /api/models/{owner}/{name}/tree/c0ffee", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(listing) })
	downloads := http.NewServeMux()
	downloads.HandleFunc("GET /{owner}/{name}/resolve/c0ffee/{path...}", func(w http.ResponseWriter, r *http.Request) {
		if intercept == nil || !intercept(w, r) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(files[r.PathValue("path")]))
		}
	})
	routes.Handle("/", downloads)
	server := httptest.NewServer(routes)
	tb.Cleanup(server.Close)
	return server.URL
}
