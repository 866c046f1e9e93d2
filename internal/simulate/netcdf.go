package simulate

import (
	"floatchat/internal/argo"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/netcdf/draft"
)

// NetCDF returns a simulated float's file in Argo's format, marked in its name and its attributes.
func NetCDF(file *argo.File) (name string, content []byte) {
	first := file.Copies[0]
	written := compose.Profiles(file.Copies...)
	written.Attributes = []draft.Attribute{
		{Name: "title", Value: "SIMULATED float profiles"},
		{Name: "comment", Value: "Simulated by FloatChat. These are not measurements, and no such float exists."},
	}
	name = "simulated_" + first.Float + "_prof.nc"
	if first.Kind == argo.Synthetic {
		name = "simulated_" + first.Float + "_Sprof.nc"
	}
	return name, written.Encode()
}
