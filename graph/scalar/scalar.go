// Package scalar reads and writes the schema's scalars. gqlgen finds each pair of functions by its name.
package scalar

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

var errOutputOnly = errors.New("the scalar is not an input")

// MarshalTime writes an RFC 3339 timestamp in UTC.
func MarshalTime(t time.Time) graphql.Marshaler {
	return graphql.MarshalString(t.UTC().Format(time.RFC3339Nano))
}

// UnmarshalTime reads a date or an RFC 3339 timestamp. Null is the zero time.
func UnmarshalTime(value any) (time.Time, error) {
	if value == nil {
		return time.Time{}, nil
	}
	return intent.ParseTime(fmt.Sprint(value))
}

// MarshalIntentTime writes a period's bound.
func MarshalIntentTime(t intent.Time) graphql.Marshaler { return MarshalTime(t.Time) }

// UnmarshalIntentTime reads a period's bound.
func UnmarshalIntentTime(value any) (intent.Time, error) {
	t, err := UnmarshalTime(value)
	return intent.Time{Time: t}, err
}

// MarshalNumber writes a missing number as null.
func MarshalNumber(n answer.Number) graphql.Marshaler {
	if n.Missing() {
		return graphql.Null
	}
	return graphql.MarshalFloat(float64(n))
}

// UnmarshalNumber is never called: no input holds a Number.
func UnmarshalNumber(any) (answer.Number, error) { return 0, errOutputOnly }

// MarshalFloat32 writes a measured value with the digits that its file has: 28.1, not 28.100000381469727.
func MarshalFloat32(value float32) graphql.Marshaler {
	if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
		return graphql.Null
	}
	return graphql.WriterFunc(func(w io.Writer) {
		_, _ = io.WriteString(w, strconv.FormatFloat(float64(value), 'g', -1, 32))
	})
}

// UnmarshalFloat32 is never called: no input holds a float32.
func UnmarshalFloat32(any) (float32, error) { return 0, errOutputOnly }

// MarshalByteCount writes a size as a Float, since GraphQL's Int stops at 2 GiB.
func MarshalByteCount(bytes int64) graphql.Marshaler { return graphql.MarshalInt64(bytes) }

// UnmarshalByteCount is never called: no input holds a size.
func UnmarshalByteCount(any) (int64, error) { return 0, errOutputOnly }

// MarshalCell writes a table's cell as `--format json` does.
func MarshalCell(cell any) graphql.Marshaler { return graphql.MarshalAny(cell) }

// UnmarshalCell is never called: no input holds a Cell.
func UnmarshalCell(any) (any, error) { return nil, errOutputOnly }
