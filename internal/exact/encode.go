package exact

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
)

// What can be nil starts with a count that is 0 for nil, and otherwise one more than its length, its type's index or its pointer's number.
type encoder struct {
	*Codec
	out      []byte
	pointers map[pointer]int
}

type pointer struct {
	to      reflect.Type
	address uintptr
}

func (e *encoder) count(n int) { e.out = binary.AppendVarint(e.out, int64(n)) }

func (e *encoder) text(s string) {
	e.count(len(s))
	e.out = append(e.out, s...)
}

// encode takes an addressable value.
func (e *encoder) encode(v reflect.Value) error {
	switch kind := v.Kind(); {
	case len(e.out) > e.limit:
		return ErrTooLarge
	case kind == reflect.Bool && v.Bool():
		e.count(1)
	case kind == reflect.Bool:
		e.count(0)
	case v.CanInt():
		e.out = binary.AppendVarint(e.out, v.Int())
	case v.CanUint():
		e.out = binary.AppendUvarint(e.out, v.Uint())
	case kind == reflect.Float32:
		e.out = binary.LittleEndian.AppendUint32(e.out, math.Float32bits(float32(v.Float())))
	case kind == reflect.Float64:
		e.out = binary.LittleEndian.AppendUint64(e.out, math.Float64bits(v.Float()))
	case kind == reflect.String:
		e.text(v.String())
	case v.Type() == timeType:
		instant, err := v.Interface().(time.Time).MarshalBinary()
		e.text(string(instant))
		return err
	case kind == reflect.Struct:
		return e.each(v.NumField(), func(i int) reflect.Value { return field(v, i) })
	case kind == reflect.Array:
		return e.each(v.Len(), v.Index)
	case v.IsZero():
		e.count(0)
	default:
		return e.reference(v)
	}
	return nil
}

func (e *encoder) each(count int, part func(int) reflect.Value) (err error) {
	for i := 0; i < count && err == nil; i++ {
		err = e.encode(part(i))
	}
	return err
}

func (e *encoder) reference(v reflect.Value) (err error) {
	switch v.Kind() {
	case reflect.Slice:
		e.count(v.Len() + 1)
		return e.each(v.Len(), v.Index)
	case reflect.Map:
		e.count(v.Len() + 1)
		for entry := v.MapRange(); err == nil && entry.Next(); {
			err = cmp.Or(e.copyOf(entry.Key()), e.copyOf(entry.Value()))
		}
		return err
	case reflect.Pointer:
		key := pointer{v.Type(), v.Pointer()}
		if number, met := e.pointers[key]; met {
			e.count(number + 1)
			return nil
		}
		e.pointers[key] = len(e.pointers)
		e.count(len(e.pointers))
		return e.encode(v.Elem())
	case reflect.Interface:
		if v = v.Elem(); slices.Contains(e.types, v.Type()) {
			e.count(slices.Index(e.types, v.Type()) + 1)
			return e.copyOf(v)
		}
	default:
	}
	return fmt.Errorf("a %s cannot be passed to another process", v.Type())
}

func (e *encoder) copyOf(v reflect.Value) error {
	addressable := reflect.New(v.Type()).Elem()
	addressable.Set(v)
	return e.encode(addressable)
}
