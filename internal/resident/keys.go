package resident

import (
	"math"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// grouper numbers a profile's key, in the keys' own order. Where the key is a text, the number is its index in texts.
type grouper struct {
	number func(*fix) int64
	texts  []string
}

func (g grouper) key(number int64) query.Key {
	if g.texts != nil {
		return query.Key{Text: g.texts[number]}
	}
	return query.Key{Number: number}
}

func (f *fix) day() int64 { return int64(query.DayNumber(instant(f.time))) }

var numberKeys = map[intent.Grouping]func(*fix) int64{
	intent.ByDay:         (*fix).day,
	intent.ByWeek:        func(f *fix) int64 { return f.day() / 7 * 7 },
	intent.ByMonth:       func(f *fix) int64 { return int64(f.month) },
	intent.ByYear:        func(f *fix) int64 { return int64(f.month / 12 * 12) },
	intent.ByMonthOfYear: func(f *fix) int64 { return int64(f.month % 12) },
	intent.BySeason:      func(f *fix) int64 { return int64((f.month + 1) % 12 / 3 * 3) },
	intent.ByRegion:      func(f *fix) int64 { return int64(f.sea) },
	intent.ByCell:        func(f *fix) int64 { return int64(f.cell) },
	intent.ByLatitude:    func(f *fix) int64 { return int64(f.cell / 1800 * 1800) },
	intent.ByFloat:       func(f *fix) int64 { return f.id.WMO() },
	intent.ByCycle:       func(f *fix) int64 { return int64(f.id.Cycle()) },
}

func (s *statement) grouper(grouping intent.Grouping) grouper {
	byKind := func(f *fix) int { return int(f.kind) }
	switch grouping {
	case intent.ByYear:
		if s.Intent.GroupedBy(intent.BySeason) { // A season that spans New Year belongs to the year that it ends in.
			return grouper{number: func(f *fix) int64 { return int64((f.month + 1) / 12 * 12) }}
		}
	case intent.ByOcean:
		oceans := make([]string, math.MaxUint8+1)
		for _, name := range slices.Backward(query.Oceans) {
			ocean, _ := geo.LookupRegion(name)
			for _, sea := range ocean.Seas {
				oceans[sea] = name
			}
		}
		return byText(oceans, func(f *fix) int { return int(f.sea) })
	case intent.ByInstitution:
		return byText(slicex.Map(s.kinds, func(k Kind) string { return k.Centre }), byKind)
	case intent.ByDataMode:
		return byText(slicex.Map(s.modes(), func(mode argo.Mode) string { return string(rune(mode)) }), byKind)
	}
	s.declined = s.declined || numberKeys[grouping] == nil
	return grouper{number: numberKeys[grouping]}
}

// byText groups by the text that index finds in a table.
func byText(table []string, index func(*fix) int) grouper {
	texts := slices.Compact(slices.Sorted(slices.Values(table)))
	numbers := slicex.Map(table, func(text string) int64 { return int64(slices.Index(texts, text)) })
	return grouper{func(f *fix) int64 { return numbers[index(f)] }, texts}
}
