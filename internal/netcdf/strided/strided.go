// Package strided copies rectangular blocks between row-major arrays.
package strided

// Array is a view of bytes in which Strides[d] bytes separate neighbours along dimension d.
type Array struct {
	Data    []byte
	Strides []int
}

// Strides returns the strides of a packed array whose elements have the given size.
func Strides(shape []int, size int) []int {
	strides := make([]int, len(shape))
	for d := len(shape) - 1; d >= 0; d-- {
		strides[d] = size
		size *= shape[d]
	}
	return strides
}

// Size returns the bytes in a packed array, or false if they exceed limit.
// Empty dimensions do not excuse the others, so an accepted shape's strides never overflow.
func Size(shape []int, size, limit int) (int, bool) {
	empty := false
	for _, length := range shape {
		if length == 0 {
			empty = true
			continue
		}
		if size > limit/length {
			return 0, false
		}
		size *= length
	}
	if empty {
		return 0, true
	}
	return size, size <= limit
}

// From returns the view that starts at an index.
func (a Array) From(index []int) Array {
	for d, i := range index {
		a.Data = a.Data[i*a.Strides[d]:]
	}
	return a
}

// Run returns the block of the given shape without copying it, if its bytes are adjacent.
func (a Array) Run(shape []int, size int) ([]byte, bool) {
	for d := len(shape) - 1; d >= 0; d-- {
		if shape[d] > 1 && a.Strides[d] != size {
			return nil, false
		}
		size *= shape[d]
	}
	return a.Data[:size:size], true
}

// Copy copies a block of the given shape, none of whose lengths is zero, from the start of src to the start of dst.
func Copy(dst, src Array, shape []int, size int) {
	last := len(shape) - 1
	for ; last >= 0 && dst.Strides[last] == size && src.Strides[last] == size; last-- {
		size *= shape[last]
	}
	copyRuns(dst, src, shape[:last+1], size)
}

func copyRuns(dst, src Array, shape []int, size int) {
	if len(shape) == 0 {
		copy(dst.Data[:size], src.Data[:size])
		return
	}
	for i := range shape[0] {
		copyRuns(
			Array{dst.Data[i*dst.Strides[0]:], dst.Strides[1:]},
			Array{src.Data[i*src.Strides[0]:], src.Strides[1:]},
			shape[1:], size)
	}
}
