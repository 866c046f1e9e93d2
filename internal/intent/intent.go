// Package intent defines the typed query that every question becomes, checks it, and fills in its defaults.
// An Intent is plain data, the same in JSON and in GraphQL, and holds no execution state.
package intent

import (
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/ocean"
)

// Intent is one query. Every field but Subject is optional, and the filters that are set all apply.
type Intent struct {
	Subject   Subject            `json:"subject"`
	Variables []catalog.Variable `json:"variables,omitempty"`
	// Statistic reduces the profiles' values. PROFILES and FLOATS are listed unless it is COUNT;
	// in such a list, MIN and MAX show each row's extreme.
	Statistic Statistic `json:"statistic,omitempty"`
	// OtherStatistics get columns of their own, beside Statistic.
	OtherStatistics []Statistic `json:"otherStatistics,omitempty"`

	// Several places, periods or depths are compared, in the order given.
	Places  []Place  `json:"places,omitempty"`
	Periods []Period `json:"periods,omitempty"`
	Months  []int    `json:"months,omitempty"`
	Depths  []Depth  `json:"depths,omitempty"`
	// Active keeps the 30 days up to now, when no period is given.
	Active bool `json:"active,omitempty"`
	// Recent keeps the newest 30 days, up to now, of the data that matches.
	Recent bool `json:"recent,omitempty"`
	// ComparePrevious compares the one period with the equally long one before it.
	ComparePrevious bool `json:"comparePrevious,omitempty"`
	// SilentDuring keeps the floats that have no located profile, anywhere, in this period.
	SilentDuring *Period `json:"silentDuring,omitempty"`

	Floats    []string       `json:"floats,omitempty"`
	Cycles    *Cycles        `json:"cycles,omitempty"`
	Direction argo.Direction `json:"direction,omitempty"`
	// Sensors keeps the profiles that carry all of these sensors, whatever the quality of their values.
	Sensors []catalog.Variable `json:"sensors,omitempty"`
	// Biogeochemical keeps the profiles that carry any sensor beyond temperature and salinity.
	Biogeochemical bool `json:"biogeochemical,omitempty"`
	// Institutions are data centres, by their names in the catalog.
	Institutions []string `json:"institutions,omitempty"`
	// PlatformTypes are float models; each matches the types that start with it, as ARVOR does ARVOR_D.
	PlatformTypes []string    `json:"platformTypes,omitempty"`
	Conditions    []Condition `json:"conditions,omitempty"`
	Exclude       *Exclusions `json:"exclude,omitempty"`
	Similar       *Similarity `json:"similar,omitempty"`

	Quality   argo.Quality `json:"quality,omitempty"`
	DataModes []DataMode   `json:"dataModes,omitempty"`
	// Flags are the accepted quality flags, in place of those of Quality.
	Flags []int `json:"flags,omitempty"`
	// Method changes how derived variables are computed.
	Method *Method `json:"method,omitempty"`

	GroupBy []Grouping `json:"groupBy,omitempty"`
	Order   *Order     `json:"order,omitempty"`
	Limit   *int       `json:"limit,omitempty"`
	// Anomaly replaces each profile's value with its departure from the usual one for its place and month.
	Anomaly bool `json:"anomaly,omitempty"`
	// AnomalyBaseline is the atlas by default where that is loaded, and else the floats of other years.
	AnomalyBaseline AnomalyBaseline `json:"anomalyBaseline,omitempty"`
	// ShowAtlas draws the loaded atlas behind a profile.
	ShowAtlas bool `json:"showAtlas,omitempty"`
	// Source, Heatwave and Atlas are for the subjects that are answered from grids.
	Source   GridSource       `json:"source,omitempty"`
	Heatwave *HeatwaveOptions `json:"heatwave,omitempty"`
	Atlas    *AtlasOptions    `json:"atlas,omitempty"`
	// Report asks for a fixed summary of the matching profiles, in place of a statistic or a list.
	Report Report    `json:"report,omitempty"`
	Chart  ChartKind `json:"chart,omitempty"`
	// ChartStyle dresses the main chart.
	ChartStyle *ChartStyle `json:"chartStyle,omitempty"`
}

// Place is the intersection of the parts that are set.
type Place struct {
	Region string   `json:"region,omitempty"`
	Box    *geo.Box `json:"box,omitempty"`
	Near   *Near    `json:"near,omitempty"`
	Line   *Line    `json:"line,omitempty"`
	// Polygon is an area's corners. Each edge is straight in longitude and latitude, and goes the short way round.
	Polygon []geo.Point `json:"polygon,omitempty"`
	// Label names the whole place as it reads after "in", or after "near" when Near or Line is set: "the tropics", "Goa".
	Label string `json:"label,omitempty"`
}

// Shape returns a valid place's polygon, or nil when it has none.
func (p Place) Shape() *geo.Shape {
	shape, _ := geo.ShapeThrough(wrapped(p.Polygon))
	return shape
}

// Near is a circle. With no radius it filters nothing when the order is by distance, and is 300 km wide otherwise.
type Near struct {
	Latitude  float64  `json:"latitude"`
	Longitude float64  `json:"longitude"`
	RadiusKm  *float64 `json:"radiusKm"`
}

// Point returns the circle's centre.
func (n Near) Point() geo.Point { return geo.Point{Latitude: n.Latitude, Longitude: n.Longitude} }

// Line is the water within some distance of a track of great circles. With no radius that is 300 km.
type Line struct {
	Points   []geo.Point `json:"points"`
	RadiusKm *float64    `json:"radiusKm"`
}

// Period includes its start and excludes its end. Either may be open.
type Period struct {
	Start *Time `json:"start"`
	End   *Time `json:"end"`
	// Months narrows this period alone, so that seasons can be compared.
	Months []int `json:"months,omitempty"`
	// Label names a period that its dates would describe poorly, as it reads after "in": "the monsoon".
	Label string `json:"label,omitempty"`
}

// Depth is a level when Min equals Max, and a layer otherwise. The surface is 0, and a nil Max is open.
type Depth struct {
	Min  float64    `json:"min"`
	Max  *float64   `json:"max"`
	Unit ocean.Axis `json:"unit,omitempty"`
}

// Level returns the level at a depth in metres.
func Level(metres float64) Depth { return Depth{Min: metres, Max: &metres, Unit: ocean.Metres} }

// WholeProfile returns the layer that holds every level.
func WholeProfile() Depth { return Depth{Unit: ocean.Metres} }

// IsLevel reports whether the depth is a level rather than a layer.
func (d Depth) IsLevel() bool { return d.Max != nil && *d.Max == d.Min }

// IsSurface reports whether the depth is the surface.
func (d Depth) IsSurface() bool { return d.IsLevel() && d.Min == 0 }

// Cycles is a range of cycle numbers, both included. A nil Max is open.
type Cycles struct {
	Min int  `json:"min"`
	Max *int `json:"max"`
}

// Condition keeps the profiles in which a variable passes a test. In a layer, one measured level is enough.
type Condition struct {
	Variable catalog.Variable `json:"variable"`
	Operator Operator         `json:"operator"`
	Value    float64          `json:"value"`
	// Depth is where to test, when that is not the Intent's depth.
	Depth *Depth `json:"depth,omitempty"`
}

// Exclusions leave out the profiles that match any one of them.
type Exclusions struct {
	Places        []Place            `json:"places,omitempty"`
	Periods       []Period           `json:"periods,omitempty"`
	Floats        []string           `json:"floats,omitempty"`
	Sensors       []catalog.Variable `json:"sensors,omitempty"`
	Institutions  []string           `json:"institutions,omitempty"`
	PlatformTypes []string           `json:"platformTypes,omitempty"`
}

// Order ranks the rows of a list or of groups.
type Order struct {
	By OrderKey `json:"by"`
	// Variable and Statistic pick the value to rank by. They default to the Intent's first.
	Variable   catalog.Variable `json:"variable,omitempty"`
	Statistic  Statistic        `json:"statistic,omitempty"`
	Descending bool             `json:"descending,omitempty"`
}

// ChartStyle replaces what a chart would have by default. Each empty part keeps the default.
type ChartStyle struct {
	Title  string `json:"title,omitempty"`
	XLabel string `json:"xLabel,omitempty"`
	YLabel string `json:"yLabel,omitempty"`
	// ColourScale is one of catalog.ColourScales.
	ColourScale string       `json:"colourScale,omitempty"`
	Annotations []Annotation `json:"annotations,omitempty"`
}

// Annotation is a note at a point of a chart, in the numbers of its axes. With only X or only Y, it labels a rule across the chart.
type Annotation struct {
	Text string   `json:"text"`
	X    *float64 `json:"x"`
	Y    *float64 `json:"y"`
}

// Assumption is a default or a guess that an answer rests on.
type Assumption struct {
	// Field is the Intent's field that changes it.
	Field string `json:"field"`
	Text  string `json:"text"`
}
