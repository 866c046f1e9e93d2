package bert

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The reference vectors test only the kernel that this processor picks.
func TestEachKernelMultiplies(t *testing.T) {
	const rows, inner, width = 13, 7, 32
	random, p := rand.New(rand.NewPCG(1, 2)), pass{width: width}
	dense, x := affine{make([]float32, rows*inner), make([]float32, rows)}, p.matrix(inner)
	for _, values := range [][]float32{dense.weight, dense.bias, x} {
		for i := range values {
			values[i] = random.Float32()
		}
	}
	for _, wide := range []bool{false, hasAVX2} {
		hasAVX2 = wide
		out := p.matrix(rows)
		p.apply(out, dense, x)
		for i, got := range out {
			want := dense.bias[i/width]
			for k := range inner {
				want += dense.weight[i/width*inner+k] * x[k*width+i%width]
			}
			if math.Abs(float64(got-want)) > 1e-5 {
				t.Fatalf("AVX2 %v, value %d: got %v, want %v", wide, i, got, want)
			}
		}
	}
}
