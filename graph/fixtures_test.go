package graph_test

import (
	"bytes"
	"math"
	"strconv"
	"time"

	"floatchat/internal/argo"
)

var none = float32(math.NaN())

// realTime returns a channel whose values are all flagged good.
func realTime(parameter argo.Parameter, values ...float32) argo.Channel {
	return argo.Channel{Parameter: parameter, Mode: argo.RealTime, Raw: values, RawFlags: bytes.Repeat([]byte{'1'}, len(values))}
}

// ascent returns a profile in the Arabian Sea. Cycle 1 is on 1 March 2023, and the others follow ten days apart.
func ascent(wmo string, cycle int, channels ...argo.Channel) *argo.Copy {
	if len(channels) == 0 {
		channels = []argo.Channel{realTime(argo.Pressure, 5, 50, 100), realTime(argo.Temperature, 28, 26, 20)}
	}
	return &argo.Copy{
		Key:     argo.Key{Float: wmo, Cycle: cycle, Direction: argo.Ascending},
		Fix:     argo.Fix{Time: time.Date(2023, 3, 1+10*(cycle-1), 0, 0, 0, 0, time.UTC), TimeFlag: '1', Latitude: 15, Longitude: 65, PositionFlag: '1'},
		Edition: argo.Edition{Mode: channels[1].Mode, FileName: wmo + "_prof.nc"},
		Kind:    argo.Core, DataCentre: "IN",
		Levels: argo.Levels{Count: len(channels[0].Raw), Channels: channels},
	}
}

func fileOf(wmo string, copies ...*argo.Copy) *argo.File {
	facts := &argo.Float{WMO: wmo, DataCentre: "IN", PlatformType: "ARVOR", LaunchLatitude: math.NaN(), LaunchLongitude: math.NaN()}
	return &argo.File{Copies: copies, Floats: []*argo.Float{facts}}
}

// fleet returns floats from 1900001 upwards, each with the same cycles from 1.
func fleet(floats, cycles int) []*argo.File {
	files := make([]*argo.File, floats)
	for i := range files {
		wmo := strconv.Itoa(1900001 + i)
		files[i] = fileOf(wmo)
		for cycle := 1; cycle <= cycles; cycle++ {
			files[i].Copies = append(files[i].Copies, ascent(wmo, cycle))
		}
	}
	return files
}

// mixedFleet has a plain float, one with each kind of odd profile, and one with no profile.
func mixedFleet() []*argo.File {
	const wmo = "2900001"
	pressure := realTime(argo.Pressure, 1000, 5, 500, 700)
	pressure.Mode, pressure.Adjusted, pressure.AdjustedFlags = argo.Delayed, []float32{1000, -0.2, 500, 700}, []byte("1114")
	pressure.AdjustedError = []float32{2.4, 2.4, 2.4, 2.4}
	temperature := argo.Channel{
		Parameter: argo.Temperature, Mode: argo.Delayed,
		Raw: []float32{7.1, 28.2, 35, 9}, RawFlags: []byte("1141"),
		Adjusted: []float32{7.2, 28.1, none, 9}, AdjustedFlags: []byte("2141"), AdjustedError: []float32{0.002, 0.002, none, 0.002},
	}
	delayed := ascent(wmo, 1, pressure, temperature)
	delayed.Latitude, delayed.Longitude, delayed.DataCentre = 15, 88, "AO"

	oxygen := realTime(argo.Oxygen, 190, none)
	oxygen.Mode, oxygen.Adjusted, oxygen.AdjustedFlags = argo.Adjusted, []float32{200, none}, []byte("1 ")
	synthetic := ascent(wmo, 1, realTime(argo.Pressure, 12, 14), realTime(argo.Temperature, 1, 1), oxygen)
	synthetic.Kind, synthetic.Fix = argo.Synthetic, delayed.Fix

	descent := ascent(wmo, 1)
	descent.Direction = argo.Descending

	lost := ascent(wmo, 2, realTime(argo.Pressure, 5, 1000, 1020), realTime(argo.Temperature, 28, 7, 7), realTime(argo.Salinity, 35, 20, 20))
	lost.Latitude, lost.Longitude, lost.PositionFlag = math.NaN(), math.NaN(), '9'

	broken := ascent(wmo, 5, lost.Levels.Channels...)
	return append(fleet(1, 3), fileOf(wmo, delayed, synthetic, descent, lost, broken), fileOf("39001"))
}
