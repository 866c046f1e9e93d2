package netcdf

import (
	"floatchat/internal/netcdf/cause"
	"floatchat/internal/netcdf/strided"
)

// placement is where the values of a classic variable lie.
type placement struct {
	*Variable
	begin int
	size  int // of one record, or of the whole of a fixed variable; without padding
}

func (p placement) hasRecords() bool { return len(p.Dimensions) > 0 && p.Dimensions[0].Unlimited }

func openClassic(data []byte) (*File, error) {
	header := classicHeader{data: data}
	file, placements, records := header.parse()
	if header.err != nil {
		return nil, header.err
	}
	recordSize, err := measure(placements)
	if err != nil {
		return nil, err
	}
	if records == streaming {
		records = recordsPresent(placements, recordSize, len(data))
	}
	if records > maxVariableBytes/max(recordSize, 1) {
		return nil, cause.Errorf(ErrDamaged, "it claims %d records", records)
	}
	setRecords(file.Dimensions, records)
	needs := 0
	for _, p := range placements {
		setRecords(p.Dimensions, records)
		if p.Len() == 0 {
			continue
		}
		if p.begin < header.position {
			return nil, cause.Errorf(ErrDamaged, "variable %q lies within the header", p.Name)
		}
		end := p.begin + p.size
		if p.hasRecords() {
			end += (records - 1) * recordSize
		}
		needs = max(needs, end)
		p.read = func(start, count []int) (Values, error) { return p.section(data, recordSize, start, count), nil }
	}
	if needs > len(data) {
		return nil, cause.Truncated(needs, len(data))
	}
	return file, nil
}

// measure sets the size of each variable and returns that of a record.
// The sizes in the header are not used, as they overflow for large variables.
func measure(placements []placement) (recordSize int, err error) {
	var recordVariables []placement
	for i := range placements {
		p := &placements[i]
		shape := p.Shape()
		if p.hasRecords() {
			shape = shape[1:]
		}
		var ok bool
		if p.size, ok = strided.Size(shape, p.Type.Size(), maxVariableBytes-recordSize); !ok {
			return 0, cause.Errorf(ErrTooLarge, "variable %q has the shape %v", p.Name, p.Shape())
		}
		if p.hasRecords() {
			recordVariables = append(recordVariables, *p)
			recordSize += padded(p.size)
		}
	}
	// The format leaves out the padding between the records of a lone record variable.
	if len(recordVariables) == 1 {
		return recordVariables[0].size, nil
	}
	return recordSize, nil
}

// recordsPresent counts a partial last record too, which then shows as a truncation.
func recordsPresent(placements []placement, recordSize, fileSize int) int {
	for _, p := range placements {
		if p.hasRecords() {
			return (max(fileSize-p.begin, 0) + recordSize - 1) / recordSize
		}
	}
	return 0
}

func setRecords(dimensions []Dimension, records int) {
	for d := range dimensions {
		if dimensions[d].Unlimited {
			dimensions[d].Length = records
		}
	}
}

func (p placement) section(data []byte, recordSize int, start, count []int) Values {
	size := p.Type.Size()
	stored := strided.Array{Data: data[p.begin:], Strides: strided.Strides(p.Shape(), size)}
	if p.hasRecords() {
		stored.Strides[0] = recordSize
	}
	stored = stored.From(start)
	raw, adjacent := stored.Run(count, size)
	if !adjacent {
		strides := strided.Strides(count, size)
		raw = make([]byte, count[0]*strides[0])
		strided.Copy(strided.Array{Data: raw, Strides: strides}, stored, count, size)
	}
	return Values{Type: p.Type, raw: raw}
}

func padded[N int | int64](size N) N { return (size + 3) &^ 3 }
