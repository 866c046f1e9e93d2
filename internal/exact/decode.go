package exact

import (
	"encoding/binary"
	"io"
	"math"
	"reflect"
	"time"
)

// decoder panics at damaged bytes, and Unmarshal makes an error of that.
type decoder struct {
	*Codec
	in       []byte
	pointers []reflect.Value
}

func (d *decoder) take(count int) []byte {
	taken := d.in[:count:len(d.in)]
	d.in = d.in[count:]
	return taken
}

func varint[T any](d *decoder, read func([]byte) (T, int)) T {
	number, size := read(d.in)
	if size <= 0 {
		panic(io.ErrUnexpectedEOF)
	}
	d.take(size)
	return number
}

func (d *decoder) count() int { return int(varint(d, binary.Varint)) }

func (d *decoder) decode(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(d.count() == 1)
	case v.CanInt():
		v.SetInt(varint(d, binary.Varint))
	case v.CanUint():
		v.SetUint(varint(d, binary.Uvarint))
	case kind == reflect.Float32:
		v.SetFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(d.take(4)))))
	case kind == reflect.Float64:
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case kind == reflect.String:
		v.SetString(string(d.take(d.count())))
	case v.Type() == timeType:
		if err := v.Addr().Interface().(*time.Time).UnmarshalBinary(d.take(d.count())); err != nil {
			panic(err)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.decode(field(v, i))
		}
		if arriver, is := reflect.TypeAssert[Arriver](v.Addr()); is {
			arriver.Arrive()
		}
	case kind == reflect.Array:
		d.elements(v)
	default:
		if count := d.count(); count != 0 {
			d.reference(v, count-1)
		}
	}
}

func (d *decoder) elements(v reflect.Value) {
	for i := range v.Len() {
		d.decode(v.Index(i))
	}
}

func (d *decoder) reference(v reflect.Value, n int) {
	switch kind := v.Kind(); {
	case kind == reflect.Interface:
		v.Set(d.fresh(d.types[n]))
	case kind == reflect.Pointer && n == len(d.pointers):
		v.Set(reflect.New(v.Type().Elem()))
		d.pointers = append(d.pointers, v)
		d.decode(v.Elem())
	case kind == reflect.Pointer:
		v.Set(d.pointers[n])
	case n > len(d.in):
		panic(io.ErrUnexpectedEOF)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		d.elements(v)
	default:
		v.Set(reflect.MakeMapWithSize(v.Type(), n))
		for range n {
			v.SetMapIndex(d.fresh(v.Type().Key()), d.fresh(v.Type().Elem()))
		}
	}
}

func (d *decoder) fresh(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	d.decode(v)
	return v
}
