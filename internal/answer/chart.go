package answer

import (
	"encoding/json"
	"math"

	"floatchat/internal/intent"
)

// Chart is a picture as data, complete enough for any library to draw.
type Chart struct {
	Kind intent.ChartKind `json:"kind"`
	// Library is the one that suits the chart best.
	Library ChartLibrary `json:"library"`
	Title   string       `json:"title"`
	// Caption gives the place, period, number of profiles and quality, and says when the data is thinned or simulated.
	Caption string `json:"caption"`
	X       Axis   `json:"x"`
	Y       Axis   `json:"y"`
	// Colour describes the series' Colour values, or is nil.
	Colour      *ColourBar          `json:"colour,omitempty"`
	Series      []Series            `json:"series"`
	Annotations []intent.Annotation `json:"annotations,omitempty"`
	// Simulated is set when the numbers come from the simulated fleet.
	Simulated bool `json:"simulated"`
	// Thinned is set when the series hold less than all the data, by sampling or by binning.
	Thinned bool `json:"thinned"`
	// PNGURL and SVGURL are relative to the server's root.
	PNGURL string `json:"pngUrl"`
	SVGURL string `json:"svgUrl"`
}

// ChartLibrary is a library that draws charts in a browser.
type ChartLibrary string

// The libraries.
const (
	Plotly   ChartLibrary = "PLOTLY"
	Leaflet  ChartLibrary = "LEAFLET"
	Recharts ChartLibrary = "RECHARTS"
)

// Axis describes one direction of a chart.
type Axis struct {
	Label string    `json:"label"`
	Unit  string    `json:"unit"`
	Scale AxisScale `json:"scale"`
	// Reversed is set when values grow downwards, as depth does.
	Reversed bool `json:"reversed"`
	// Categories names the positions 0, 1, 2… of a CATEGORY axis.
	Categories []string `json:"categories,omitempty"`
	// Min and Max fix the range, so that charts can share it. Nil follows the data.
	Min *float64 `json:"min,omitempty"`
	Max *float64 `json:"max,omitempty"`
	// Opposite puts a horizontal axis along the top.
	Opposite bool `json:"opposite"`
	// Stations are the positions at which profiles were taken, to be ticked along the top.
	Stations []Number `json:"stations,omitempty"`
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
	// Stops are the scale's colours as #rrggbb, evenly spaced from Min to Max.
	Stops []string `json:"stops"`
	// Under and Over are set when values lie beyond that end.
	Under bool `json:"under"`
	Over  bool `json:"over"`
}

// Series is a set of points drawn one way. The lists that are not empty all have one length.
type Series struct {
	Name string `json:"name"`
	Mark Mark   `json:"mark"`
	// Ink is the series' one colour as #rrggbb, or empty where Colour or the mark decides.
	Ink string `json:"ink"`
	// Dashed marks what was not measured as drawn, such as a track through estimated positions.
	Dashed bool `json:"dashed"`
	// Quiet series are faint, and have no entry in the legend.
	Quiet bool     `json:"quiet"`
	X     []Number `json:"x"`
	Y     []Number `json:"y"`
	// Low and High bound a band around the value: along X in a profile or where Y is a CATEGORY axis, and along Y otherwise.
	Low    []Number `json:"low,omitempty"`
	High   []Number `json:"high,omitempty"`
	Colour []Number `json:"colour,omitempty"`
	// Width and Height give the extent of each cell or bar along X and Y, around its point.
	Width  []Number `json:"width,omitempty"`
	Height []Number `json:"height,omitempty"`
	// Counts gives the number of profiles behind each point.
	Counts []int `json:"counts,omitempty"`
	// Labels names each point, such as the profile that it stands for.
	Labels []string `json:"labels,omitempty"`
	// Profiles gives the ID of each point's profile, which is empty at a gap. One ID alone stands for every point.
	Profiles []string `json:"profiles,omitempty"`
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
