package argo

import "time"

// Float is what is known of an instrument. Empty text is unknown.
// A profile file gives some of these facts and a metadata file all of them.
type Float struct {
	WMO             string
	DataCentre      string // Argo's two-letter code, such as "IN"
	Project         string
	Investigator    string
	PlatformType    string
	Maker           string
	SerialNumber    string
	Institution     string // the one that operates it
	DeployedFrom    string // the ship or aircraft
	Launched        time.Time
	LaunchLatitude  float64 // NaN when unknown, as is LaunchLongitude
	LaunchLongitude float64
	Parameters      []Parameter // those the metadata file lists
	Sensors         []string    // the models the metadata file lists

	FromMetadata bool
	Updated      time.Time // the DATE_UPDATE of the file that gave these facts
	FileName     string
}

// Beats reports whether f's facts should replace other's: a metadata file first, then the newer file.
func (f *Float) Beats(other *Float) bool {
	if f.FromMetadata != other.FromMetadata {
		return f.FromMetadata
	}
	if !f.Updated.Equal(other.Updated) {
		return f.Updated.After(other.Updated)
	}
	return f.FileName < other.FileName
}

// File is the useful content of one data file.
type File struct {
	Copies []*Copy  // at most one for each Key
	Floats []*Float // one for each float in the file
	// Notices tell a user what in the file was left out as unusable, and why.
	Notices []string
	// Simulated is set on a file of simulated floats.
	Simulated bool
}

// IsSimulated reports whether a float's number is one that FloatChat makes up. No real float's starts with 9.
func IsSimulated(wmo string) bool { return len(wmo) == 7 && (wmo[:2] == "98" || wmo[:2] == "99") }
