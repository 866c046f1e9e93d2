package bert

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"github.com/nlpodyssey/safetensors"
	"github.com/zeebo/xxh3"
)

// Config is the part of a model's config.json that shapes it.
type Config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionKind string  `json:"position_embedding_type"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Vocabulary   int     `json:"vocab_size"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

// Check says why the encoder cannot run such a model, if it cannot.
func (c Config) Check() error {
	switch {
	case c.Type != "bert":
		return fmt.Errorf("it is of type %q, and only BERT models run in process", c.Type)
	case c.Activation != "gelu" || c.PositionKind != "" && c.PositionKind != "absolute":
		return fmt.Errorf("it has %q activations and %q positions, not gelu and absolute ones", c.Activation, c.PositionKind)
	case min(c.Hidden, c.Intermediate, c.Heads, c.Layers, c.Positions, c.Segments, c.Vocabulary) < 1 || c.Hidden%c.Heads != 0:
		return fmt.Errorf("config.json gives impossible sizes")
	}
	return nil
}

// Encoder is a model whose weights are mapped from their file, so that only the words in use take memory.
type Encoder struct {
	Config
	// Fingerprint tells one set of weights from another.
	Fingerprint uint32

	words, places, segments []float32
	norm                    affine
	layers                  []layer
}

type affine struct{ weight, bias []float32 }

type layer struct{ query, key, value, merge, attentionNorm, expand, contract, outputNorm affine }

// Open maps the weights, and checks the shape of each against the config.
func Open(config Config, path string) (*Encoder, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	e := &Encoder{Config: config}
	runtime.AddCleanup(e, func(m mmap.MMap) { _ = m.Unmap() }, mapped)
	tensors, err := safetensors.Deserialize(mapped)
	if err != nil {
		return nil, fmt.Errorf("model.safetensors is damaged: %w", err)
	}

	r, h := reader{tensors: tensors}, config.Hidden
	e.words = r.tensor("embeddings.word_embeddings.weight", config.Vocabulary, h)
	e.places = r.tensor("embeddings.position_embeddings.weight", config.Positions, h)
	e.segments = r.tensor("embeddings.token_type_embeddings.weight", config.Segments, h)
	e.norm = r.affine("embeddings.LayerNorm", h)
	for i := 0; i < config.Layers && r.err == nil; i++ {
		in := fmt.Sprintf("encoder.layer.%d.", i)
		e.layers = append(e.layers, layer{
			query: r.affine(in+"attention.self.query", h, h), key: r.affine(in+"attention.self.key", h, h),
			value: r.affine(in+"attention.self.value", h, h), merge: r.affine(in+"attention.output.dense", h, h),
			attentionNorm: r.affine(in+"attention.output.LayerNorm", h),
			expand:        r.affine(in+"intermediate.dense", config.Intermediate, h),
			contract:      r.affine(in+"output.dense", h, config.Intermediate),
			outputNorm:    r.affine(in+"output.LayerNorm", h),
		})
	}
	if r.err != nil {
		return nil, r.err
	}
	// Any further training moves the last layer.
	last, _ := tensors.Tensor(fmt.Sprintf("encoder.layer.%d.output.dense.weight", config.Layers-1))
	e.Fingerprint = uint32(xxh3.Hash(last.Data()))
	return e, nil
}

// reader keeps the first fault that it meets.
type reader struct {
	tensors safetensors.SafeTensors
	err     error
}

func (r *reader) affine(name string, shape ...int) affine {
	return affine{weight: r.tensor(name+".weight", shape...), bias: r.tensor(name+".bias", shape[0])}
}

func (r *reader) tensor(name string, shape ...int) []float32 {
	view, found := r.tensors.Tensor(name)
	fits := slices.EqualFunc(view.Shape(), shape, func(has uint64, wanted int) bool { return has == uint64(wanted) })
	if r.err == nil && (!found || !fits || view.DType() != safetensors.F32) {
		r.err = fmt.Errorf("model.safetensors has no %s of 32-bit numbers in the shape %v", name, shape)
	}
	if r.err != nil {
		return nil
	}
	return unsafe.Slice((*float32)(unsafe.Pointer(&view.Data()[0])), len(view.Data())/4) //nolint:gosec // The shape is checked above.
}
