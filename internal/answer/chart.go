package answer

import (
	"encoding/json"
	"math"

	"floatchat/internal/intent"
)

// Chart is a picture as data, complete enough for any library to draw.
type Chart struct {
	Kind  intent.ChartKind `json:"kind"`
	Title string           `json:"title"`
	// Caption gives the place, period, number of profiles and quality, and says when the data is thinned or simulated.
	Caption string `json:"caption"`
	X       Axis   `json:"x"`
	Y       Axis   `json:"y"`
	// Colour describes the series' Colour values, or is nil.
	Colour *ColourBar `json:"colour,omitempty"`
	Series []Series   `json:"series"`
}

// Axis describes one direction of a chart.
type Axis struct {
	Label string    `json:"label"`
	Unit  string    `json:"unit"`
	Scale AxisScale `json:"scale"`
	// Reversed is set when values grow downwards, as depth does.
	Reversed bool `json:"reversed"`
	// Categories names the positions 0, 1, 2… of a CATEGORY axis.
	Categories []string `json:"categories,omitempty"`
}

// AxisScale says what an axis's numbers mean.
type AxisScale string

// The scales of an axis.
const (
	LinearScale    AxisScale = "LINEAR"
	TimeScale      AxisScale = "TIME" // milliseconds since 1970, UTC
	CategoryScale  AxisScale = "CATEGORY"
	LongitudeScale AxisScale = "LONGITUDE" // may run past 180, so that a track crosses it the short way
	LatitudeScale  AxisScale = "LATITUDE"
)

// ColourBar maps values to colours. Min and Max come from percentiles, so some values may lie beyond them.
type ColourBar struct {
	Label string `json:"label"`
	Unit  string `json:"unit"`
	// Scale is the name of a cmocean colour scale.
	Scale string  `json:"scale"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
}

// Series is a set of points drawn one way. The lists that are not empty all have one length.
type Series struct {
	Name string   `json:"name"`
	Mark Mark     `json:"mark"`
	X    []Number `json:"x"`
	Y    []Number `json:"y"`
	// Low and High bound a band around the value: along X in a profile, and along Y otherwise.
	Low    []Number `json:"low,omitempty"`
	High   []Number `json:"high,omitempty"`
	Colour []Number `json:"colour,omitempty"`
	// Counts gives the number of profiles behind each point.
	Counts []int `json:"counts,omitempty"`
	// Labels names each point, such as the profile that it stands for.
	Labels []string `json:"labels,omitempty"`
}

// Mark is how a series is drawn.
type Mark string

// The marks.
const (
	LineMark   Mark = "LINE"
	PointsMark Mark = "POINTS"
	BarsMark   Mark = "BARS"  // the series of one chart stand side by side, and are stacked in a quality dashboard
	CellsMark  Mark = "CELLS" // X and Y are the centres of the cells of a grid, filled by Colour
	GuideMark  Mark = "GUIDE" // a quiet, labelled line behind the data, such as a density contour
)

// Number is a value that may be missing. NaN is written as null, and is drawn as a gap.
type Number float64

// Missing reports whether there is no finite value.
func (n Number) Missing() bool { return math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) }

// MarshalJSON writes a missing number as null.
func (n Number) MarshalJSON() ([]byte, error) {
	if n.Missing() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// UnmarshalJSON reads null as a missing number.
func (n *Number) UnmarshalJSON(data []byte) error {
	*n = Number(math.NaN())
	return json.Unmarshal(data, (*float64)(n))
}
