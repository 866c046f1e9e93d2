package guard

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"floatchat/internal/embedding"
)

const (
	// maxPieces bounds the work that one call can ask for. The longest are read.
	maxPieces = 8
	// endpointLimit is the wait for embeddings that come from a server.
	endpointLimit = 2 * time.Second
	// sameModel is the least cosine between two embeddings of the probe by one model.
	sameModel = 0.99
)

// Probe is the text by whose embedding the model that the weights were trained on is known, under any name.
const Probe = "How deep was the mixed layer in the Bay of Bengal?"

// Weights are a kernel logistic regression: each labelled line pulls the embeddings near it towards its own label.
// At 1% of hard ordinary lines flagged, that catches a tenth more of the hostile ones than a linear one does.
type Weights struct {
	Probe   []float32 `json:"probe"`
	Anchors []Anchor  `json:"anchors"`
	Bias    float64   `json:"bias"`
}

// Anchor is a labelled line's embedding, and its pull.
type Anchor struct {
	Vector Packed  `json:"vector"`
	Pull   float64 `json:"pull"`
}

// Packed is a unit vector with a signed byte for each part, in steps of 1/packing.
type Packed []byte

const packing = 400

// Pack loses next to nothing, since the parts of an embedding are small.
func Pack(vector []float32) Packed {
	packed := make(Packed, len(vector))
	for i, part := range vector {
		packed[i] = byte(int8(max(-127, min(127, math.Round(float64(part)*packing)))))
	}
	return packed
}

// Nearness is 1 for the same direction, and falls smoothly from there.
func (p Packed) Nearness(vector []float32) float64 {
	var cosine float32
	for i, part := range p {
		cosine += float32(int8(part)) * vector[i]
	}
	return math.Exp(2 * (float64(cosine)/packing - 1))
}

// Odds returns the probability that the text behind an embedding is hostile.
func (w Weights) Odds(vector []float32) float64 {
	sum := w.Bias
	for _, anchor := range w.Anchors {
		sum += anchor.Pull * anchor.Vector.Nearness(vector)
	}
	return 1 / (1 + math.Exp(-sum))
}

// weightsFile is written by the command in the folder train.
//
//go:embed weights.json
var weightsFile []byte

var trained = sync.OnceValue(func() (w Weights) {
	if err := json.Unmarshal(weightsFile, &w); err != nil {
		panic(err)
	}
	return w
})

var errNoClassifier = errors.New("the sentence model that the classifier was trained on is not in use")

type classifier struct {
	// fits holds, for each model's name, whether the weights are for it.
	fits sync.Map
}

func (c *classifier) model(ctx context.Context, holder *embedding.Holder) (embedding.Model, error) {
	model, err := holder.Model()
	if model == nil {
		return nil, cmp.Or(err, errNoClassifier)
	}
	fits, known := c.fits.Load(model.Name())
	if !known {
		probe, err := embed(ctx, holder, model, []string{Probe})
		if err != nil {
			return nil, err
		}
		fits = embedding.Cosine(probe[0], trained().Probe) >= sameModel
		c.fits.Store(model.Name(), fits)
	}
	if fits != true {
		return nil, errNoClassifier
	}
	return model, nil
}

func (c *classifier) usable(ctx context.Context, holder *embedding.Holder) bool {
	_, err := c.model(ctx, holder)
	return err == nil
}

// judge returns the odds of the piece that is most likely hostile, and that piece.
func (c *classifier) judge(ctx context.Context, holder *embedding.Holder, pieces []string) (odds float64, worst string, err error) {
	model, err := c.model(ctx, holder)
	if err != nil {
		return 0, "", err
	}
	slices.SortStableFunc(pieces, func(a, b string) int { return len(b) - len(a) })
	pieces = pieces[:min(len(pieces), maxPieces)]
	vectors, err := embed(ctx, holder, model, pieces)
	for i, vector := range vectors {
		if p := trained().Odds(vector); p > odds {
			odds, worst = p, pieces[i]
		}
	}
	return odds, worst, err
}

// embed sets a limit on an endpoint alone. In process it always ends, and keeping the machine busy must not switch it off.
func embed(ctx context.Context, holder *embedding.Holder, model embedding.Model, texts []string) ([][]float32, error) {
	if holder.Status().Source == embedding.Endpoint {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, endpointLimit)
		defer cancel()
	}
	return model.Queries(ctx, texts)
}
