package intent

import "floatchat/internal/argo"

// Subject is what a question is about.
type Subject string

// Measurements are aggregated. Profiles, floats and heatwaves are listed or counted. The atlas is looked up.
const (
	Measurements Subject = "MEASUREMENTS"
	Profiles     Subject = "PROFILES"
	Floats       Subject = "FLOATS"
	Heatwaves    Subject = "HEATWAVES"
	Atlas        Subject = "ATLAS"
)

// Subjects lists every Subject.
var Subjects = []Subject{Measurements, Profiles, Floats, Heatwaves, Atlas}

// Statistic reduces many profiles' values to one.
type Statistic string

// The statistics. A correlation takes two variables, and a sum one that adds up, as distances do.
const (
	Mean         Statistic = "MEAN"
	BalancedMean Statistic = "BALANCED_MEAN"
	Median       Statistic = "MEDIAN"
	Min          Statistic = "MIN"
	Max          Statistic = "MAX"
	StdDev       Statistic = "STDDEV"
	Count        Statistic = "COUNT"
	Sum          Statistic = "SUM"
	Trend        Statistic = "TREND"
	Correlation  Statistic = "CORRELATION"
)

// Statistics lists every Statistic.
var Statistics = []Statistic{Mean, BalancedMean, Median, Min, Max, StdDev, Count, Sum, Trend, Correlation}

// IsExtreme reports whether the statistic is taken over measured levels rather than layer means.
func (s Statistic) IsExtreme() bool { return s == Min || s == Max }

// Operator compares a value with a threshold.
type Operator string

// The operators. Strict and inclusive bounds select different profiles.
const (
	GT  Operator = "GT"
	GTE Operator = "GTE"
	LT  Operator = "LT"
	LTE Operator = "LTE"
)

// Operators lists every Operator.
var Operators = []Operator{GT, GTE, LT, LTE}

// Above reports whether the operator asks for high values.
func (o Operator) Above() bool { return o == GT || o == GTE }

// DataMode is how far values have been checked.
type DataMode string

// The data modes: Argo's R, A and D.
const (
	RealTime DataMode = "REAL_TIME"
	Adjusted DataMode = "ADJUSTED"
	Delayed  DataMode = "DELAYED"
)

// DataModes lists every DataMode.
var DataModes = []DataMode{RealTime, Adjusted, Delayed}

// Letter returns the mode as Argo files write it.
func (m DataMode) Letter() argo.Mode { return argo.Mode(m[0]) }

// ModeOf returns the DataMode for an Argo letter.
func ModeOf(letter argo.Mode) DataMode {
	for _, mode := range DataModes {
		if mode.Letter() == letter {
			return mode
		}
	}
	return ""
}

// Grouping splits the profiles into rows.
type Grouping string

// The groupings.
const (
	ByDay          Grouping = "DAY"
	ByWeek         Grouping = "WEEK"
	ByMonth        Grouping = "MONTH"
	ByYear         Grouping = "YEAR"
	ByMonthOfYear  Grouping = "MONTH_OF_YEAR"
	BySeason       Grouping = "SEASON"   // December to February, and so on, of every year
	ByDepth        Grouping = "DEPTH"    // the standard depths
	ByRegion       Grouping = "REGION"   // the places given, or else the named seas
	ByOcean        Grouping = "OCEAN"    // makes REGION mean whole oceans, and implies it
	ByCell         Grouping = "CELL"     // 1° by 1°
	ByLatitude     Grouping = "LATITUDE" // bands of 5°
	ByFloat        Grouping = "FLOAT"
	ByCycle        Grouping = "CYCLE"
	ByInstitution  Grouping = "INSTITUTION"
	ByPlatformType Grouping = "PLATFORM_TYPE"
	ByDataMode     Grouping = "DATA_MODE"
)

// Groupings lists every Grouping.
var Groupings = []Grouping{
	ByDay, ByWeek, ByMonth, ByYear, ByMonthOfYear, BySeason, ByDepth, ByRegion, ByOcean, ByCell, ByLatitude,
	ByFloat, ByCycle, ByInstitution, ByPlatformType, ByDataMode,
}

// Sequential reports whether the grouping's rows follow each other in time.
func (g Grouping) Sequential() bool {
	return g == ByDay || g == ByWeek || g == ByMonth || g == ByYear || g == ByCycle
}

// OrderKey is what rows are ranked by.
type OrderKey string

// The order keys. A float ranks by whichever of its matching profiles comes first in that order,
// except that its distance is that of its latest one.
const (
	OrderByValue     OrderKey = "VALUE"
	OrderByTime      OrderKey = "TIME"
	OrderByLatitude  OrderKey = "LATITUDE"
	OrderByLongitude OrderKey = "LONGITUDE"
	OrderByDistance  OrderKey = "DISTANCE" // from the place's Near
	OrderByCount     OrderKey = "COUNT"    // of profiles, or of floats where floats are counted
	OrderByChange    OrderKey = "CHANGE"   // from the previous period
)

// OrderKeys lists every OrderKey.
var OrderKeys = []OrderKey{OrderByValue, OrderByTime, OrderByLatitude, OrderByLongitude, OrderByDistance, OrderByCount, OrderByChange}

// Report is a fixed summary of the matching profiles.
type Report string

// The reports.
const (
	Coverage      Report = "COVERAGE"         // how much of each variable there is, and from when
	QualityReport Report = "QUALITY"          // the share of each variable's values under each flag
	WaterMasses   Report = "WATER_MASSES"     // the named waters that the values are consistent with
	Overview      Report = "OVERVIEW"         // the main variables of a place, with a dashboard of charts
	Unusual       Report = "UNUSUAL_PROFILES" // the profiles that lie outside what other years lead one to expect
	FloatCheck    Report = "FLOAT_CHECK"      // one float's deep salinity against its neighbours', cycle by cycle
)

// Reports lists every Report.
var Reports = []Report{Coverage, QualityReport, WaterMasses, Overview, Unusual, FloatCheck}

// ChartKind is a kind of picture.
type ChartKind string

// The kinds of chart.
const (
	ProfileChart ChartKind = "PROFILE"
	Trajectory   ChartKind = "TRAJECTORY"
	PositionMap  ChartKind = "POSITION_MAP"
	Hovmoller    ChartKind = "HOVMOLLER"
	Section      ChartKind = "SECTION"
	Heatmap      ChartKind = "HEATMAP"
	TimeSeries   ChartKind = "TIME_SERIES"
	TSDiagram    ChartKind = "TS_DIAGRAM"
	Histogram    ChartKind = "HISTOGRAM"
	Scatter      ChartKind = "SCATTER"
	Bars         ChartKind = "BARS"
	QCDashboard  ChartKind = "QC_DASHBOARD"
	// Dashboard asks for several charts, each of which has a kind of its own.
	Dashboard ChartKind = "DASHBOARD"
)

// ChartKinds lists every ChartKind.
var ChartKinds = []ChartKind{
	ProfileChart, Trajectory, PositionMap, Hovmoller, Section, Heatmap, TimeSeries, TSDiagram, Histogram, Scatter, Bars, QCDashboard, Dashboard,
}
