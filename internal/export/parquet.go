package export

import (
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// cellsInRowGroup bounds what the writer holds before it writes.
const cellsInRowGroup = 2 << 20

var parquetNodes = map[kind]parquet.Node{
	textKind:    parquet.Encoded(parquet.String(), &parquet.RLEDictionary),
	timeKind:    parquet.Timestamp(parquet.Millisecond),
	integerKind: parquet.Int(64),
	flagKind:    parquet.Encoded(parquet.Int(8), &parquet.RLEDictionary),
	singleKind:  parquet.Leaf(parquet.FloatType),
	doubleKind:  parquet.Leaf(parquet.DoubleType),
}

// orderedGroup keeps its columns in their order, where a parquet.Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func (d *Dataset) parquetSchema() *parquet.Schema {
	group := parquet.Group{}
	for _, f := range d.fields {
		group[f.Name] = parquet.Optional(parquetNodes[f.kind])
	}
	fields := group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int { return d.index(a.Name()) - d.index(b.Name()) })
	return parquet.NewSchema("floatchat", orderedGroup{group, fields})
}

func (d *Dataset) writeParquet(w io.Writer) error {
	metadata, err := d.metadata()
	if err != nil {
		return err
	}
	writer := parquet.NewWriter(w, d.parquetSchema(),
		parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(int64(cellsInRowGroup/len(d.fields))),
		parquet.KeyValueMetadata("floatchat", string(metadata)),
		parquet.KeyValueMetadata("PANDAS_ATTRS", string(metadata))) // pandas gives this one as a frame's attrs.

	const rowsAtOnce = 64
	batch, count := make([]parquet.Row, rowsAtOnce), 0
	flush := func() error {
		_, err := writer.WriteRows(batch[:count])
		count = 0
		return err
	}
	err = d.rows(func(row []cell) error {
		values := batch[count][:0]
		for i, c := range row {
			if c.missing() {
				values = append(values, parquet.NullValue().Level(0, 0, i))
			} else {
				values = append(values, parquetValue(d.fields[i].kind, c).Level(0, 1, i))
			}
		}
		if batch[count], count = values, count+1; count == rowsAtOnce {
			return flush()
		}
		return nil
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return err
	}
	return writer.Close()
}

func parquetValue(k kind, c cell) parquet.Value {
	switch k {
	case textKind:
		return parquet.ByteArrayValue([]byte(c.text))
	case timeKind:
		return parquet.Int64Value(int64(c.number) * 1000)
	case integerKind:
		return parquet.Int64Value(int64(c.number))
	case flagKind:
		return parquet.Int32Value(int32(c.number))
	case singleKind:
		return parquet.FloatValue(float32(c.number))
	default:
		return parquet.DoubleValue(c.number)
	}
}
