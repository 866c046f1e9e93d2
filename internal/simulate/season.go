package simulate

import "time"

// months holds a share, from 0 to 1, for the middle of each month from January on.
type months [12]float64

func (m *months) at(t time.Time) float64 {
	month := (float64(t.YearDay())-0.5)/366*12 + 11.5
	before, past := int(month), month-float64(int(month))
	return m[before%12]*(1-past) + m[(before+1)%12]*past
}

// seasons tells when a station's surface is warmest and freshest, and its mixed layer deepest.
type seasons struct{ warm, fresh, mixed months }

var (
	northern = seasons{
		warm:  months{0.12, 0.02, 0, 0.1, 0.32, 0.6, 0.87, 1, 0.95, 0.75, 0.5, 0.28},
		fresh: months{0.15, 0.05, 0, 0.1, 0.3, 0.55, 0.8, 1, 1, 0.8, 0.55, 0.3},
		mixed: months{0.6, 0.9, 1, 0.45, 0.08, 0.01, 0, 0, 0.02, 0.06, 0.15, 0.35},
	}
	southern = seasons{northern.warm.halfYearOn(), northern.fresh.halfYearOn(), northern.mixed.halfYearOn()}
	// Both monsoons cool and stir the north Indian Ocean, and the summer's rain lingers into winter.
	monsoon = seasons{
		warm:  months{0, 0.02, 0.28, 0.75, 1, 0.85, 0.5, 0.38, 0.45, 0.58, 0.58, 0.28},
		fresh: months{0.5, 0.35, 0.3, 0.2, 0, 0, 0.1, 0.35, 0.7, 1, 0.9, 0.75},
		mixed: months{1, 0.55, 0.1, 0, 0.12, 0.55, 0.95, 0.8, 0.5, 0.15, 0.2, 0.7},
	}
)

func (m *months) halfYearOn() months {
	return months(append(m[6:], m[:6]...))
}
