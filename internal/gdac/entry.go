package gdac

import (
	"fmt"
	"math"
	"slices"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
)

// Stamp is a time in seconds since 1970, or 0 for none.
type Stamp uint32

// StampOf returns the nearest stamp, and none for a time before 1970.
func StampOf(t time.Time) Stamp { return Stamp(min(max(t.Unix(), 0), math.MaxUint32)) }

// Time returns the zero time for none.
func (s Stamp) Time() time.Time {
	if s == 0 {
		return time.Time{}
	}
	return time.Unix(int64(s), 0).UTC()
}

const (
	unitsPerDegree = 1e6
	noPosition     = math.MinInt32
)

// Sensors is a set of the biogeochemical parameters that FloatChat analyses.
type Sensors uint8

var sensorBits = [...]argo.Parameter{argo.Oxygen, argo.Chlorophyll, argo.Nitrate, argo.PH, argo.Backscatter, argo.Light, argo.OrganicMatter}

// SensorOf returns the set of one parameter, which is empty for any other.
func SensorOf(parameter argo.Parameter) Sensors {
	if bit := slices.Index(sensorBits[:], parameter); bit >= 0 {
		return 1 << bit
	}
	return 0
}

// Entry is one row of an index. It is small and free of pointers, since an index has millions.
type Entry struct {
	Item           argo.Item
	Taken, Updated Stamp

	latitude, longitude int32
	Sea                 geo.SeaID
	// Sensors are none unless the index lists parameters, as the synthetic one does.
	Sensors Sensors
	// Delayed is set when the file's name has a D for its mode.
	Delayed bool
	// Garbled is set when the row names its file, but the rest of it cannot be read.
	Garbled bool
	// centre is a position in the index's list of folders, and digits the width of the cycle in the file's name.
	centre, digits uint8
}

// Position reports false when the index gives none.
func (e *Entry) Position() (geo.Point, bool) {
	return geo.Point{Latitude: float64(e.latitude) / unitsPerDegree, Longitude: float64(e.longitude) / unitsPerDegree}, e.latitude != noPosition
}

// Located reports whether the index gives both a time and a position.
func (e *Entry) Located() bool { return e.Taken != 0 && e.latitude != noPosition }

// Paths are built from an entry's numbers and its checked centre, never copied from the index, so none can leave dac/.

// Path returns the path of an entry's own file under the root.
func (x *Index) Path(e Entry) string {
	key := e.Item.ID().Key()
	if e.Item.Kind() == argo.Metadata {
		return x.floatPrefix(e) + "_meta.nc"
	}
	prefix, suffix := "R", ""
	if e.Delayed {
		prefix = "D"
	}
	if e.Item.Kind() == argo.Synthetic {
		prefix = "S" + prefix
	}
	if key.Direction == argo.Descending {
		suffix = "D"
	}
	return fmt.Sprintf("dac/%s/%s/profiles/%s%[2]s_%0[4]*[5]d%s.nc", x.Centres[e.centre], key.Float, prefix, int(e.digits), key.Cycle, suffix)
}

// FloatPath returns the path of the file that holds all the cycles of an entry's float and kind.
func (x *Index) FloatPath(e Entry) string {
	if e.Item.Kind() == argo.Synthetic {
		return x.floatPrefix(e) + "_Sprof.nc"
	}
	return x.floatPrefix(e) + "_prof.nc"
}

func (x *Index) floatPrefix(e Entry) string {
	return fmt.Sprintf("dac/%s/%d/%[2]d", x.Centres[e.centre], e.Item.ID().WMO())
}
