package argo

// Parameter is a measured quantity, by its name in Argo files.
type Parameter string

// The parameters that FloatChat analyses. A synthetic file's other parameters are stored too.
const (
	Pressure      Parameter = "PRES"
	Temperature   Parameter = "TEMP"
	Salinity      Parameter = "PSAL"
	Oxygen        Parameter = "DOXY"
	Chlorophyll   Parameter = "CHLA"
	Nitrate       Parameter = "NITRATE"
	PH            Parameter = "PH_IN_SITU_TOTAL"
	Backscatter   Parameter = "BBP700"
	Light         Parameter = "DOWNWELLING_PAR"
	OrganicMatter Parameter = "CDOM"
)

// Biogeochemical reports whether the parameter comes from synthetic files alone.
func (p Parameter) Biogeochemical() bool {
	return p != Pressure && p != Temperature && p != Salinity
}

// Channel is one parameter of one profile, level by level in the file's order.
// Each slice is as long as the profile has levels, or nil when it would hold only missing values or blanks.
type Channel struct {
	Parameter     Parameter
	Mode          Mode
	Raw           []float32
	RawFlags      []Flag
	Adjusted      []float32
	AdjustedFlags []Flag
	AdjustedError []float32
}

// Levels is everything that one copy of a profile measured, good or not.
type Levels struct {
	Count    int
	Channels []Channel
}

// Channel returns the named parameter's channel, or nil.
func (l *Levels) Channel(parameter Parameter) *Channel {
	for i := range l.Channels {
		if l.Channels[i].Parameter == parameter {
			return &l.Channels[i]
		}
	}
	return nil
}
