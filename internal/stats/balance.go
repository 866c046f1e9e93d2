package stats

import "math"

// Balance builds a mean that no crowded cell or month dominates:
// cells are weighted by their area within each month, and then each month counts once.
type Balance struct {
	months []weighted
	index  map[int]int
}

type weighted struct{ sum, weight float64 }

// Add takes the mean of one month in the 1° cell whose southern edge is at the given latitude.
func (b *Balance) Add(month int, south, mean float64) {
	if _, seen := b.index[month]; !seen {
		if b.index == nil {
			b.index = map[int]int{}
		}
		b.index[month], b.months = len(b.months), append(b.months, weighted{})
	}
	area := math.Cos((south + 0.5) * math.Pi / 180)
	m := &b.months[b.index[month]]
	m.sum, m.weight = m.sum+area*mean, m.weight+area
}

// Mean returns the balanced mean, or NaN of nothing.
func (b *Balance) Mean() float64 {
	var total float64
	for _, m := range b.months {
		total += m.sum / m.weight
	}
	return total / float64(len(b.months))
}
