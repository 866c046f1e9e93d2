package simulate

import (
	"math"
	"slices"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/ocean"
)

func castOf(c *argo.Copy) *ocean.Cast {
	return ocean.NewCast(argo.Profile{}.With(c), argo.DefaultPolicy)
}

func TestEveryColumnIsStableAndInRange(t *testing.T) {
	for _, c := range todaysCopies() {
		if !c.Located() {
			continue
		}
		cast := castOf(c)
		for _, channel := range c.Levels.Channels {
			series := cast.Measured(channel.Parameter)
			if c.Levels.Count < 70 || c.Levels.Count > 100 || series.Len() < c.Levels.Count-1 ||
				channel.Parameter != argo.Temperature && slices.Min(series.Value) < 0 {
				t.Fatalf("%v: %d of %d levels of %s are good: %v", c.Key, series.Len(), c.Levels.Count, channel.Parameter, series.Value)
			}
		}
		density := cast.Density()
		for i := 1; i < density.Len(); i++ {
			if density.Value[i] < density.Value[i-1]-0.003 {
				t.Fatalf("%v is unstable at %.0f m", c.Key, density.Depth[i])
			}
		}
	}
}

func TestSeasHaveTheirKnownWater(t *testing.T) {
	at := func(parameter argo.Parameter, depth float64) func(*ocean.Cast) float64 {
		return func(c *ocean.Cast) float64 { return c.Measured(parameter).At(depth, ocean.Metres) }
	}
	mixedLayer := catalog.MixedLayerDepth.Entry().Value
	const allYear = 0
	for i, c := range []struct {
		region    string
		month     time.Month
		value     func(*ocean.Cast) float64
		low, high float64 // of the median
	}{
		{"Arabian Sea", time.May, at(argo.Temperature, 0), 29.5, 31},
		{"Arabian Sea", time.January, at(argo.Temperature, 0), 25.5, 27.5},
		{"Arabian Sea", allYear, at(argo.Temperature, 500), 11.5, 13},
		{"Arabian Sea", allYear, at(argo.Salinity, 0), 36, 36.7},
		{"Arabian Sea", allYear, at(argo.Oxygen, 500), 0, 20},
		{"Arabian Sea", time.July, mixedLayer, 35, 70},
		{"Arabian Sea", time.April, mixedLayer, 12, 25},
		{"Bay of Bengal", allYear, at(argo.Salinity, 0), 32, 33.7},
		{"Bay of Bengal", allYear, at(argo.Oxygen, 200), 0, 20},
		{"Red Sea", allYear, at(argo.Salinity, 1000), 40.4, 40.7},
		{"Mediterranean Sea", allYear, at(argo.Temperature, 1000), 12.8, 14},
		{"Labrador Sea", time.March, mixedLayer, 500, 1800},
		{"Labrador Sea", time.August, mixedLayer, 10, 35},
		{"Tasman Sea", time.February, at(argo.Temperature, 0), 19, 23},
		{"Tasman Sea", time.August, at(argo.Temperature, 0), 13, 17},
		{"Southern Ocean", allYear, at(argo.Temperature, 0), -1.8, 2},
		{"Gulf of Mexico", time.August, at(argo.Temperature, 0), 29, 31},
		{"South China Sea", allYear, at(argo.Temperature, 1000), 4, 5},
	} {
		region, _ := geo.LookupRegion(c.region)
		var values []float64
		for _, p := range todaysCopies() {
			if (c.month == allYear || p.Time.Month() == c.month) && region.Bounds.Contains(p.Latitude, p.Longitude) &&
				slices.Contains(region.Seas, geo.SeaAt(p.Latitude, p.Longitude)) {
				values = append(values, c.value(castOf(p)))
			}
		}
		median := ocean.Median(slices.DeleteFunc(values, math.IsNaN))
		if within := median >= c.low && median <= c.high; !within {
			t.Errorf("case %d, %s: median %.2f, want %v to %v", i, c.region, median, c.low, c.high)
		}
	}
}

func TestTheFullestSeasHaveSurfaceValuesEveryMonth(t *testing.T) {
	counts := map[[2]string]int{}
	for _, c := range todaysCopies() {
		if c.Located() && c.Kind == argo.Core && !math.IsNaN(castOf(c).Measured(argo.Temperature).At(0, ocean.Metres)) {
			counts[[2]string{geo.SeaAt(c.Latitude, c.Longitude).Name(), c.Time.Format("2006-01")}]++
		}
	}
	for _, sea := range []string{"Arabian Sea", "Bay of Bengal"} {
		for back := 1; back <= 41; back++ {
			if month := today.AddDate(0, -back, 0).Format("2006-01"); counts[[2]string{sea, month}] < 20 {
				t.Errorf("the %s has %d in %s", sea, counts[[2]string{sea, month}], month)
			}
		}
	}
}
