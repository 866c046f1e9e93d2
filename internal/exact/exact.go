// Package exact passes Go values to another process just as they are. gob, JSON and CBOR each drop something that
// a result depends on: unexported fields, NaN, a pointer to zero, nil against empty, or the type of a number in an interface.
// The bytes mean something only to a Codec of the same Shape, so they are never stored for long.
package exact

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/klauspost/compress/snappy"

	"floatchat/internal/slicex"
)

// ErrTooLarge is the error for a value past a Codec's limit.
var ErrTooLarge = errors.New("the value is too large")

// Arriver is a struct with something that meant something only in the process that it left.
type Arriver interface {
	// Arrive is called once the struct has been decoded.
	Arrive()
}

// Codec is safe for concurrent use.
type Codec struct {
	limit int
	types []reflect.Type
}

// New returns a codec for values of up to limit bytes before compression. A value, and anything that it holds
// in an interface, must have the type of one of the examples, or be a string, an int, a float64 or a bool.
func New(limit int, examples ...any) *Codec {
	return &Codec{limit, slicex.Map(append([]any{"", 0, 0.0, false}, examples...), reflect.TypeOf)}
}

var timeType = reflect.TypeFor[time.Time]()

// Marshal refuses a value that it cannot pass on whole, such as one that holds a function.
func (c *Codec) Marshal(value any) ([]byte, error) {
	e := encoder{Codec: c, pointers: map[pointer]int{}}
	if err := e.encode(reflect.ValueOf(&value).Elem()); err != nil {
		return nil, err
	}
	if len(e.out) > c.limit {
		return nil, ErrTooLarge
	}
	return snappy.Encode(nil, e.out), nil
}

// Unmarshal returns what was marshalled. Pointers that were equal are so again.
func (c *Codec) Unmarshal(encoded []byte) (value any, err error) {
	if size, err := snappy.DecodedLen(encoded); err != nil || size > c.limit {
		return nil, errors.Join(err, ErrTooLarge)
	}
	d := decoder{Codec: c}
	if d.in, err = snappy.Decode(nil, encoded); err != nil {
		return nil, err
	}
	defer func() { // Damaged bytes run past the end of something.
		if cause := recover(); cause != nil {
			value, err = nil, fmt.Errorf("the encoded value is damaged: %v", cause)
		}
	}()
	if d.decode(reflect.ValueOf(&value).Elem()); len(d.in) > 0 {
		return nil, errors.New("the encoded value is followed by more")
	}
	return value, nil
}

// Shape names the layout of the codec's types. It changes when any field within them does.
func (c *Codec) Shape() string {
	hash, seen := sha256.New(), map[reflect.Type]bool{timeType: true}
	for _, t := range c.types {
		describe(hash, t, seen)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

func describe(w io.Writer, t reflect.Type, seen map[reflect.Type]bool) {
	if fmt.Fprintln(w, t, t.Kind()); seen[t] {
		return
	}
	switch seen[t] = true; t.Kind() {
	case reflect.Map:
		describe(w, t.Key(), seen)
		describe(w, t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		describe(w, t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			fmt.Fprintln(w, field.Name)
			describe(w, field.Type, seen)
		}
	default:
	}
}

// field returns one of an addressable struct's, which can be read and set even if it is not exported.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
