package catalog

import "strings"

// DataCentre is an institution that processes floats' data.
type DataCentre struct {
	Code    string // in Argo files: reference table 4
	Name    string // in Intents and answers
	Country string
}

// DataCentres lists the centres that appear in Argo's profile files.
var DataCentres = []DataCentre{
	{"AO", "AOML", "United States"},
	{"BO", "BODC", "United Kingdom"},
	{"CS", "CSIRO", "Australia"},
	{"HZ", "CSIO", "China"},
	{"IF", "Coriolis", "France"},
	{"IN", "INCOIS", "India"},
	{"JA", "JMA", "Japan"},
	{"KM", "KMA", "South Korea"},
	{"KO", "KIOST", "South Korea"},
	{"ME", "MEDS", "Canada"},
	{"NM", "NMDIS", "China"},
}

// FindDataCentre returns the centre with a name or code, in any case.
func FindDataCentre(nameOrCode string) (DataCentre, bool) {
	for _, centre := range DataCentres {
		if strings.EqualFold(centre.Name, nameOrCode) || strings.EqualFold(centre.Code, nameOrCode) {
			return centre, true
		}
	}
	return DataCentre{}, false
}

// DataCentreName returns the name for a code, or the code itself when it is not a known one.
func DataCentreName(code string) string {
	if centre, ok := FindDataCentre(code); ok {
		return centre.Name
	}
	return code
}
