// Package bert runs a BERT encoder on the processor, from weights in a safetensors file.
// The arithmetic is in C because Go's compiler does not vectorise, and the binary needs cgo already.
package bert

/*
#cgo LDFLAGS: -lm
#include "kernels.h"
*/
import "C"

import (
	"fmt"
	"math"
	"runtime"

	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// States holds the last layer's output.
type States struct {
	values        []float32
	tokens, width int
}

// Mean is the mean over the tokens.
func (s States) Mean() []float32 { return s.meanOfFirst(s.tokens) }

// First is the state of the first token.
func (s States) First() []float32 { return s.meanOfFirst(1) }

func (s States) meanOfFirst(tokens int) []float32 {
	mean := make([]float32, len(s.values)/s.width)
	for feature := range mean {
		for _, value := range s.values[feature*s.width:][:tokens] {
			mean[feature] += value / float32(tokens)
		}
	}
	return mean
}

// Encode runs the encoder over one sequence of token IDs. It is safe for concurrent use.
func (e *Encoder) Encode(ids []int) (States, error) {
	defer runtime.KeepAlive(e) // whose end unmaps the weights
	if len(ids) == 0 || len(ids) > e.Positions {
		return States{}, fmt.Errorf("%d tokens, where the model takes 1 to %d", len(ids), e.Positions)
	}
	p := pass{Config: e.Config, tokens: len(ids), width: (len(ids) + C.TILE_WIDTH - 1) / C.TILE_WIDTH * C.TILE_WIDTH}
	x, mixed := p.matrix(e.Hidden), p.matrix(e.Hidden)
	for t, id := range ids {
		if id < 0 || id >= e.Vocabulary {
			return States{}, fmt.Errorf("token %d is not in the model's vocabulary", id)
		}
		for feature := range e.Hidden {
			x[feature*p.width+t] = e.words[id*e.Hidden+feature] + e.places[t*e.Hidden+feature] + e.segments[feature]
		}
	}
	p.addAndNormalise(x, mixed, e.norm)

	queries, keys, values := p.matrix(e.Hidden), p.matrix(e.Hidden), p.matrix(e.Hidden)
	scores, attended, expanded := p.matrix(p.tokens), p.matrix(e.Hidden), p.matrix(e.Intermediate)
	size := e.Hidden / e.Heads
	for _, l := range e.layers {
		p.apply(queries, l.query, x)
		p.apply(keys, l.key, x)
		p.apply(values, l.value, x)
		for head := range e.Heads {
			at := head * size * p.width
			p.multiply(scores, keys[at:], 1, p.width, nil, queries[at:], p.tokens, size)
			C.softmax(floats(scores), C.int(p.tokens), C.int(p.width), C.float(1/math.Sqrt(float64(size))))
			p.multiply(mixed[at:], values[at:], p.width, 1, nil, scores, size, p.tokens)
		}
		p.apply(attended, l.merge, mixed)
		p.addAndNormalise(attended, x, l.attentionNorm)
		p.apply(expanded, l.expand, attended)
		C.gelu(floats(expanded), C.int(e.Intermediate), C.int(p.tokens), C.int(p.width))
		p.apply(x, l.contract, expanded)
		p.addAndNormalise(x, attended, l.outputNorm)
	}
	return States{values: x, tokens: p.tokens, width: p.width}, nil
}

// pass is the shape of one sequence's matrices, which kernels.h lays out.
type pass struct {
	Config
	tokens, width int
}

func (p pass) matrix(rows int) []float32 { return make([]float32, rows*p.width) }

func (p pass) apply(out []float32, dense affine, x []float32) {
	inputs := len(dense.weight) / len(dense.bias)
	p.multiply(out, dense.weight, inputs, 1, floats(dense.bias), x, len(dense.bias), inputs)
}

func (p pass) multiply(out, a []float32, rowStep, innerStep int, bias *C.float, x []float32, rows, inner int) {
	var wide C.int
	if hasAVX2 {
		wide = 1
	}
	C.multiply(floats(out), floats(a), C.int(rowStep), C.int(innerStep), bias, floats(x), C.int(rows), C.int(inner), C.int(p.width), wide)
}

func (p pass) addAndNormalise(x, residual []float32, norm affine) {
	C.add_and_normalise(floats(x), floats(residual), floats(norm.weight), floats(norm.bias), C.int(p.Hidden), C.int(p.tokens), C.int(p.width), C.float(p.Epsilon))
}

func floats(values []float32) *C.float { return (*C.float)(&values[0]) }
