package simulate

import "floatchat/internal/geo"

// station is a patch of sea, its floats and its usual water.
type station struct {
	region     string // which its floats never leave
	at         geo.Point
	roamKm     float64 // about how far they stray north or south; twice that east or west
	enclosed   bool    // its water is not blended with other stations'
	maxDive    float64 // dbar, where less than 2000
	floats     int     // at sea at any time; at most 20
	withOxygen int     // of those

	seasons    *seasons
	warming    float64    // °C that the warmest month adds at the surface
	freshening float64    // salinity that the freshest month takes away
	mixedLayer [2]float64 // dbar, at its shallowest and deepest

	temperature, salinity, oxygen curve // the surface values are those of the coolest, saltiest month
}

func (s *station) bottom() float64 {
	if s.maxDive > 0 {
		return s.maxDive
	}
	return knots[len(knots)-1]
}

// stations holds round figures that are typical of each place, and is no climatology.
// A float's number comes from its station's index, so a new station goes last; there is room for 50.
var stations = [...]station{
	{ // north
		region: "Arabian Sea", at: geo.Point{Latitude: 19.5, Longitude: 63.5}, roamKm: 400,
		floats: 4, withOxygen: 2, seasons: &monsoon, warming: 5, freshening: 0.1, mixedLayer: [2]float64{14, 60},
		temperature: curve{25.2, 22.3, 18.3, 13, 8.9, 5.6, 3.2},
		salinity:    curve{36.55, 36.3, 36.05, 35.7, 35.42, 35.05, 34.84},
		oxygen:      curve{205, 70, 6, 2, 5, 35, 90},
	},
	{ // central
		region: "Arabian Sea", at: geo.Point{Latitude: 13, Longitude: 64}, roamKm: 550,
		floats: 5, withOxygen: 2, seasons: &monsoon, warming: 3.7, freshening: 0.3, mixedLayer: [2]float64{16, 52},
		temperature: curve{26.7, 23, 16.6, 12.1, 8.4, 5.3, 3.1},
		salinity:    curve{36.45, 36.05, 35.65, 35.55, 35.35, 35.02, 34.82},
		oxygen:      curve{198, 90, 9, 5, 12, 50, 100},
	},
	{ // south
		region: "Arabian Sea", at: geo.Point{Latitude: 6.5, Longitude: 64}, roamKm: 500,
		floats: 3, withOxygen: 1, seasons: &monsoon, warming: 2.4, freshening: 0.6, mixedLayer: [2]float64{18, 42},
		temperature: curve{28, 22.8, 14.6, 10.8, 7.4, 4.7, 2.9},
		salinity:    curve{36.1, 35.7, 35.25, 35.15, 35.1, 34.92, 34.79},
		oxygen:      curve{196, 115, 45, 45, 40, 75, 115},
	},
	{ // north
		region: "Bay of Bengal", at: geo.Point{Latitude: 17.5, Longitude: 88.5}, roamKm: 300,
		floats: 4, withOxygen: 2, seasons: &monsoon, warming: 4.2, freshening: 1.6, mixedLayer: [2]float64{11, 35},
		temperature: curve{26, 22.6, 14.4, 9.9, 6.7, 4.4, 2.7},
		salinity:    curve{32.9, 34.6, 34.93, 35.02, 34.92, 34.84, 34.78},
		oxygen:      curve{205, 40, 6, 9, 35, 75, 110},
	},
	{ // central
		region: "Bay of Bengal", at: geo.Point{Latitude: 13, Longitude: 86.5}, roamKm: 400,
		floats: 4, withOxygen: 1, seasons: &monsoon, warming: 3, freshening: 0.9, mixedLayer: [2]float64{14, 38},
		temperature: curve{27.4, 22.3, 14.1, 9.9, 6.7, 4.4, 2.7},
		salinity:    curve{33.5, 34.7, 34.96, 35.02, 34.92, 34.84, 34.78},
		oxygen:      curve{200, 50, 12, 14, 40, 80, 113},
	},
	{ // south
		region: "Bay of Bengal", at: geo.Point{Latitude: 8.5, Longitude: 87.5}, roamKm: 400,
		floats: 3, withOxygen: 1, seasons: &monsoon, warming: 2, freshening: 0.5, mixedLayer: [2]float64{16, 42},
		temperature: curve{28.2, 22.4, 13.8, 10, 6.7, 4.4, 2.8},
		salinity:    curve{34.1, 34.85, 35, 35.03, 34.93, 34.84, 34.78},
		oxygen:      curve{197, 75, 25, 28, 48, 85, 117},
	},
	{
		region: "Andaman Sea", at: geo.Point{Latitude: 10.5, Longitude: 95.3}, roamKm: 150, enclosed: true,
		floats: 1, seasons: &monsoon, warming: 2.4, freshening: 1, mixedLayer: [2]float64{12, 28},
		temperature: curve{27.9, 21.5, 13.3, 9.6, 6.5, 5.2, 5.1},
		salinity:    curve{32.9, 34.5, 34.92, 35.02, 34.92, 34.87, 34.87},
		oxygen:      curve{200, 50, 18, 20, 42, 52, 54},
	},
	{
		region: "Laccadive Sea", at: geo.Point{Latitude: 6.5, Longitude: 76}, roamKm: 250,
		floats: 2, seasons: &monsoon, warming: 2.1, freshening: 1, mixedLayer: [2]float64{15, 35},
		temperature: curve{28.2, 21.9, 13.9, 10.1, 6.8, 4.5, 2.8},
		salinity:    curve{35.2, 35.25, 35.1, 35.1, 35, 34.87, 34.78},
		oxygen:      curve{197, 75, 28, 35, 45, 80, 115},
	},
	{
		region: "Gulf of Aden", at: geo.Point{Latitude: 12.7, Longitude: 48.5}, roamKm: 200, enclosed: true, maxDive: 1500,
		floats: 1, seasons: &monsoon, warming: 5, freshening: 0.1, mixedLayer: [2]float64{12, 45},
		temperature: curve{25.6, 18.8, 15.2, 13.6, 10.5, 5.9, 3.4},
		salinity:    curve{36.4, 35.8, 35.65, 35.9, 35.8, 35.1, 34.87},
		oxygen:      curve{200, 45, 20, 18, 22, 55, 95},
	},
	{
		region: "Gulf of Oman", at: geo.Point{Latitude: 24.3, Longitude: 59.2}, roamKm: 120, enclosed: true,
		floats: 1, withOxygen: 1, seasons: &northern, warming: 7.5, mixedLayer: [2]float64{11, 55},
		temperature: curve{23.8, 21.2, 19, 13.1, 8.8, 5.6, 3.3},
		salinity:    curve{36.7, 36.4, 36.6, 35.8, 35.42, 35.05, 34.85},
		oxygen:      curve{210, 45, 15, 2, 4, 30, 85},
	},
	{
		region: "Red Sea", at: geo.Point{Latitude: 21, Longitude: 38.1}, roamKm: 300, enclosed: true, maxDive: 1500,
		floats: 2, withOxygen: 1, seasons: &northern, warming: 6, mixedLayer: [2]float64{18, 75},
		temperature: curve{25.4, 23.6, 21.9, 21.6, 21.65, 21.75, 21.85},
		salinity:    curve{39.2, 40.1, 40.45, 40.56, 40.58, 40.59, 40.59},
		oxygen:      curve{195, 165, 70, 35, 80, 90, 90},
	},
	{ // western equator
		region: "Indian Ocean", at: geo.Point{Latitude: -2, Longitude: 56}, roamKm: 750,
		floats: 4, withOxygen: 1, seasons: &monsoon, warming: 2.8, freshening: 0.2, mixedLayer: [2]float64{18, 45},
		temperature: curve{27.2, 19.8, 13.6, 9.7, 6.4, 4.2, 2.7},
		salinity:    curve{35.4, 35.25, 35.15, 34.88, 34.86, 34.8, 34.76},
		oxygen:      curve{198, 130, 115, 105, 62, 100, 135},
	},
	{ // central equator
		region: "Indian Ocean", at: geo.Point{Latitude: -2, Longitude: 78}, roamKm: 750,
		floats: 4, withOxygen: 1, seasons: &monsoon, warming: 1.3, freshening: 0.3, mixedLayer: [2]float64{20, 42},
		temperature: curve{28.5, 21.5, 13.2, 9.6, 6.3, 4.2, 2.7},
		salinity:    curve{34.9, 35.15, 35.08, 34.92, 34.85, 34.8, 34.76},
		oxygen:      curve{196, 120, 90, 80, 62, 98, 130},
	},
	{ // eastern equator
		region: "Indian Ocean", at: geo.Point{Latitude: -4, Longitude: 94}, roamKm: 600,
		floats: 4, withOxygen: 1, seasons: &monsoon, warming: 1.2, freshening: 0.3, mixedLayer: [2]float64{20, 42},
		temperature: curve{28.5, 22, 12.8, 9.2, 6, 4.1, 2.6},
		salinity:    curve{34.3, 34.9, 34.98, 34.88, 34.78, 34.78, 34.75},
		oxygen:      curve{196, 115, 80, 72, 68, 100, 132},
	},
	{ // southern tropics
		region: "Indian Ocean", at: geo.Point{Latitude: -16, Longitude: 72}, roamKm: 900,
		floats: 4, withOxygen: 1, seasons: &southern, warming: 3.6, freshening: 0.4, mixedLayer: [2]float64{22, 70},
		temperature: curve{24.8, 22, 17.3, 9.2, 5.3, 3.5, 2.4},
		salinity:    curve{34.9, 35.1, 35.45, 34.72, 34.66, 34.71, 34.73},
		oxygen:      curve{207, 185, 175, 205, 100, 125, 150},
	},
	{ // off north-west Australia
		region: "Indian Ocean", at: geo.Point{Latitude: -16, Longitude: 108}, roamKm: 600,
		floats: 2, seasons: &southern, warming: 3.6, freshening: 0.2, mixedLayer: [2]float64{20, 60},
		temperature: curve{25.5, 23, 16.8, 8.3, 5, 3.4, 2.4},
		salinity:    curve{34.5, 34.75, 35, 34.63, 34.62, 34.7, 34.73},
		oxygen:      curve{203, 165, 135, 150, 98, 125, 148},
	},
	{
		region: "Mozambique Channel", at: geo.Point{Latitude: -20, Longitude: 40}, roamKm: 350,
		floats: 1, seasons: &southern, warming: 4.3, freshening: 0.2, mixedLayer: [2]float64{18, 65},
		temperature: curve{24.5, 22.8, 17, 10.8, 5.9, 3.7, 2.6},
		salinity:    curve{35.2, 35.25, 35.42, 34.92, 34.7, 34.72, 34.78},
		oxygen:      curve{208, 170, 170, 200, 110, 135, 175},
	},
	{ // subtropics
		region: "Indian Ocean", at: geo.Point{Latitude: -31, Longitude: 76}, roamKm: 1100,
		floats: 4, withOxygen: 1, seasons: &southern, warming: 5.5, mixedLayer: [2]float64{20, 120},
		temperature: curve{18.4, 17.3, 14.6, 11.4, 5.2, 3.2, 2.5},
		salinity:    curve{35.65, 35.6, 35.4, 35, 34.41, 34.57, 34.72},
		oxygen:      curve{232, 228, 222, 236, 190, 155, 175},
	},
	{
		region: "Great Australian Bight", at: geo.Point{Latitude: -36.5, Longitude: 130}, roamKm: 300,
		floats: 1, seasons: &southern, warming: 4.5, mixedLayer: [2]float64{25, 170},
		temperature: curve{14.4, 14, 12.7, 9.5, 4.7, 2.9, 2.3},
		salinity:    curve{35.45, 35.42, 35.22, 34.68, 34.4, 34.57, 34.7},
		oxygen:      curve{250, 245, 242, 245, 190, 160, 172},
	},
	{ // subantarctic
		region: "Indian Ocean", at: geo.Point{Latitude: -45, Longitude: 85}, roamKm: 800,
		floats: 2, seasons: &southern, warming: 2.8, freshening: 0.05, mixedLayer: [2]float64{50, 220},
		temperature: curve{9.6, 9.5, 9.3, 7.8, 3.8, 2.8, 2.4},
		salinity:    curve{34.58, 34.6, 34.6, 34.5, 34.36, 34.58, 34.73},
		oxygen:      curve{278, 274, 268, 250, 205, 175, 185},
	},
	{ // Indian sector
		region: "Southern Ocean", at: geo.Point{Latitude: -62.5, Longitude: 75}, roamKm: 500,
		floats: 2, withOxygen: 1, seasons: &southern, warming: 3, freshening: 0.3, mixedLayer: [2]float64{35, 100},
		temperature: curve{-1.7, -1, 1.2, 1.7, 1.2, 0.8, 0.45},
		salinity:    curve{34.05, 34.2, 34.5, 34.71, 34.73, 34.71, 34.69},
		oxygen:      curve{335, 300, 200, 188, 203, 210, 218},
	},
	{ // Pacific sector
		region: "Southern Ocean", at: geo.Point{Latitude: -64, Longitude: -130}, roamKm: 600,
		floats: 1, seasons: &southern, warming: 3, freshening: 0.2, mixedLayer: [2]float64{40, 120},
		temperature: curve{-1, -0.6, 1.4, 2, 1.6, 1.2, 0.85},
		salinity:    curve{33.95, 34.08, 34.4, 34.68, 34.73, 34.72, 34.71},
		oxygen:      curve{335, 310, 205, 178, 192, 202, 208},
	},
	{
		region: "South China Sea", at: geo.Point{Latitude: 15, Longitude: 115}, roamKm: 400, enclosed: true,
		floats: 3, withOxygen: 1, seasons: &northern, warming: 4, freshening: 0.6, mixedLayer: [2]float64{18, 60},
		temperature: curve{25.8, 20.5, 14.8, 8.4, 4.4, 2.9, 2.5},
		salinity:    curve{33.9, 34.5, 34.54, 34.42, 34.53, 34.6, 34.62},
		oxygen:      curve{205, 155, 125, 88, 88, 105, 112},
	},
	{
		region: "Philippine Sea", at: geo.Point{Latitude: 19, Longitude: 133}, roamKm: 650,
		floats: 2, seasons: &northern, warming: 3.8, freshening: 0.3, mixedLayer: [2]float64{22, 80},
		temperature: curve{25.8, 24.6, 19.5, 8.8, 3.9, 2.7, 2.1},
		salinity:    curve{34.85, 34.92, 34.88, 34.25, 34.5, 34.58, 34.63},
		oxygen:      curve{205, 203, 190, 125, 80, 100, 118},
	},
	{
		region: "Sea of Japan", at: geo.Point{Latitude: 40, Longitude: 134}, roamKm: 250, enclosed: true,
		floats: 1, seasons: &northern, warming: 16, freshening: 0.4, mixedLayer: [2]float64{12, 110},
		temperature: curve{7, 5.8, 2.4, 0.6, 0.27, 0.2, 0.2},
		salinity:    curve{34.12, 34.1, 34.06, 34.07, 34.07, 34.07, 34.07},
		oxygen:      curve{295, 275, 268, 228, 208, 205, 208},
	},
	{ // Kuroshio Extension
		region: "North Pacific Ocean", at: geo.Point{Latitude: 32, Longitude: 156}, roamKm: 700,
		floats: 2, withOxygen: 1, seasons: &northern, warming: 9, freshening: 0.3, mixedLayer: [2]float64{16, 160},
		temperature: curve{17.8, 17.4, 16.2, 10, 3.9, 2.6, 2},
		salinity:    curve{34.78, 34.77, 34.7, 34.27, 34.33, 34.52, 34.61},
		oxygen:      curve{232, 218, 208, 170, 50, 65, 102},
	},
	{ // subarctic
		region: "North Pacific Ocean", at: geo.Point{Latitude: 48, Longitude: -148}, roamKm: 650,
		floats: 2, withOxygen: 1, seasons: &northern, warming: 7.5, freshening: 0.25, mixedLayer: [2]float64{20, 95},
		temperature: curve{6, 5.4, 4.6, 3.9, 2.9, 2.3, 1.95},
		salinity:    curve{32.7, 32.95, 33.78, 34.12, 34.38, 34.51, 34.59},
		oxygen:      curve{305, 280, 120, 35, 16, 32, 60},
	},
	{ // eastern subtropics
		region: "North Pacific Ocean", at: geo.Point{Latitude: 27, Longitude: -140}, roamKm: 800,
		floats: 2, seasons: &northern, warming: 4.2, mixedLayer: [2]float64{30, 105},
		temperature: curve{19.6, 19, 13.8, 6.2, 3.7, 2.7, 2.05},
		salinity:    curve{35.1, 35, 34.35, 34.08, 34.46, 34.56, 34.62},
		oxygen:      curve{225, 226, 200, 75, 32, 62, 90},
	},
	{ // eastern tropics
		region: "North Pacific Ocean", at: geo.Point{Latitude: 12, Longitude: -108}, roamKm: 600,
		floats: 1, withOxygen: 1, seasons: &northern, warming: 2, freshening: 0.5, mixedLayer: [2]float64{16, 35},
		temperature: curve{27, 15.5, 11.8, 7.8, 4.6, 3.1, 2.2},
		salinity:    curve{33.9, 34.75, 34.78, 34.57, 34.56, 34.6, 34.64},
		oxygen:      curve{200, 15, 5, 2, 22, 62, 98},
	},
	{ // equator at 180°
		region: "Pacific Ocean", at: geo.Point{Latitude: 0, Longitude: 180}, roamKm: 120,
		floats: 2, seasons: &southern, warming: 0.8, freshening: 0.2, mixedLayer: [2]float64{40, 70},
		temperature: curve{28.4, 27, 16.5, 8.2, 4.5, 3, 2.2},
		salinity:    curve{35.2, 35.35, 35.2, 34.63, 34.55, 34.6, 34.64},
		oxygen:      curve{197, 165, 135, 65, 85, 95, 112},
	},
	{ // Niño 3.4
		region: "Pacific Ocean", at: geo.Point{Latitude: 0, Longitude: -142}, roamKm: 650,
		floats: 2, withOxygen: 1, seasons: &southern, warming: 1.6, freshening: 0.1, mixedLayer: [2]float64{22, 50},
		temperature: curve{25.8, 22.3, 13, 8.1, 4.5, 3, 2.25},
		salinity:    curve{35.15, 35.25, 34.92, 34.62, 34.55, 34.6, 34.64},
		oxygen:      curve{200, 140, 95, 42, 78, 92, 110},
	},
	{
		region: "Coral Sea", at: geo.Point{Latitude: -17, Longitude: 156}, roamKm: 450,
		floats: 1, seasons: &southern, warming: 3.8, freshening: 0.3, mixedLayer: [2]float64{24, 75},
		temperature: curve{24.8, 24, 20, 9.3, 4.2, 2.9, 2.25},
		salinity:    curve{35.3, 35.52, 35.65, 34.68, 34.47, 34.6, 34.67},
		oxygen:      curve{207, 190, 165, 180, 168, 148, 148},
	},
	{
		region: "Tasman Sea", at: geo.Point{Latitude: -38, Longitude: 159}, roamKm: 500,
		floats: 2, seasons: &southern, warming: 5.5, mixedLayer: [2]float64{22, 150},
		temperature: curve{15.6, 15.2, 13.8, 9.8, 5.4, 3.1, 2.3},
		salinity:    curve{35.48, 35.45, 35.3, 34.74, 34.46, 34.57, 34.7},
		oxygen:      curve{243, 232, 215, 198, 185, 158, 170},
	},
	{ // subtropics
		region: "South Pacific Ocean", at: geo.Point{Latitude: -30, Longitude: -125}, roamKm: 1100,
		floats: 2, seasons: &southern, warming: 5.3, mixedLayer: [2]float64{24, 130},
		temperature: curve{19.2, 18.6, 15.8, 7, 4.1, 2.7, 2.15},
		salinity:    curve{35.45, 35.4, 35.1, 34.36, 34.36, 34.56, 34.64},
		oxygen:      curve{228, 228, 212, 238, 180, 148, 152},
	},
	{ // subtropics
		region: "North Atlantic Ocean", at: geo.Point{Latitude: 30, Longitude: -48}, roamKm: 1000,
		floats: 3, withOxygen: 1, seasons: &northern, warming: 6.5, mixedLayer: [2]float64{16, 130},
		temperature: curve{20.2, 19.5, 18, 14.2, 6.8, 4.5, 3.6},
		salinity:    curve{36.75, 36.68, 36.5, 35.88, 35.15, 35.07, 34.98},
		oxygen:      curve{222, 218, 202, 178, 185, 242, 255},
	},
	{ // subpolar
		region: "North Atlantic Ocean", at: geo.Point{Latitude: 53, Longitude: -25}, roamKm: 500,
		floats: 2, seasons: &northern, warming: 4.8, freshening: 0.12, mixedLayer: [2]float64{22, 300},
		temperature: curve{10.2, 10.1, 9.9, 8.2, 4.8, 3.8, 3.45},
		salinity:    curve{35.33, 35.33, 35.32, 35.15, 34.97, 34.92, 34.92},
		oxygen:      curve{270, 266, 260, 220, 245, 270, 272},
	},
	{ // equator
		region: "Atlantic Ocean", at: geo.Point{Latitude: 1, Longitude: -22}, roamKm: 700,
		floats: 2, withOxygen: 1, seasons: &southern, warming: 2.2, freshening: 0.4, mixedLayer: [2]float64{16, 40},
		temperature: curve{26, 16.3, 13, 7.3, 4.6, 4.2, 3.55},
		salinity:    curve{35.8, 35.65, 35.28, 34.62, 34.7, 34.96, 34.96},
		oxygen:      curve{204, 125, 115, 112, 168, 232, 250},
	},
	{ // subtropics
		region: "South Atlantic Ocean", at: geo.Point{Latitude: -29, Longitude: -15}, roamKm: 1100,
		floats: 3, seasons: &southern, warming: 5.5, mixedLayer: [2]float64{22, 120},
		temperature: curve{19.3, 18.3, 15.3, 9.6, 3.7, 3, 3},
		salinity:    curve{35.95, 35.85, 35.45, 34.72, 34.35, 34.68, 34.88},
		oxygen:      curve{226, 226, 212, 200, 198, 192, 232},
	},
	{
		region: "Gulf of Mexico", at: geo.Point{Latitude: 25, Longitude: -90.5}, roamKm: 300, enclosed: true,
		floats: 2, seasons: &northern, warming: 6.5, freshening: 0.3, mixedLayer: [2]float64{15, 70},
		temperature: curve{23.4, 21.2, 15.8, 8.6, 5, 4.3, 4.25},
		salinity:    curve{36.4, 36.45, 36.08, 35.04, 34.93, 34.96, 34.97},
		oxygen:      curve{212, 170, 130, 112, 178, 208, 214},
	},
	{
		region: "Caribbean Sea", at: geo.Point{Latitude: 14.5, Longitude: -74}, roamKm: 350, enclosed: true,
		floats: 1, seasons: &northern, warming: 2.5, freshening: 0.5, mixedLayer: [2]float64{25, 60},
		temperature: curve{26.6, 25, 19, 9.5, 5, 4.2, 4.1},
		salinity:    curve{36, 36.7, 36.55, 35.15, 34.93, 34.97, 34.98},
		oxygen:      curve{202, 180, 155, 120, 185, 215, 220},
	},
	{
		region: "Labrador Sea", at: geo.Point{Latitude: 57.5, Longitude: -52.5}, roamKm: 250, enclosed: true,
		floats: 2, withOxygen: 1, seasons: &northern, warming: 5.8, freshening: 0.45, mixedLayer: [2]float64{18, 900},
		temperature: curve{3.45, 3.5, 3.52, 3.52, 3.5, 3.48, 3.2},
		salinity:    curve{34.83, 34.835, 34.84, 34.85, 34.865, 34.9, 34.92},
		oxygen:      curve{305, 300, 297, 294, 290, 278, 274},
	},
	{
		region: "Norwegian Sea", at: geo.Point{Latitude: 68.5, Longitude: 2}, roamKm: 280, enclosed: true,
		floats: 1, seasons: &northern, warming: 5, freshening: 0.15, mixedLayer: [2]float64{20, 250},
		temperature: curve{6.1, 6, 5.6, 3, -0.3, -0.7, -0.78},
		salinity:    curve{35.12, 35.12, 35.11, 35, 34.91, 34.91, 34.91},
		oxygen:      curve{295, 292, 290, 292, 298, 298, 298},
	},
	{
		region: "Western Mediterranean", at: geo.Point{Latitude: 39.5, Longitude: 6}, roamKm: 250, enclosed: true,
		floats: 2, withOxygen: 1, seasons: &northern, warming: 11.8, mixedLayer: [2]float64{12, 90},
		temperature: curve{13.9, 13.6, 13.35, 13.35, 13.08, 13.12, 13.22},
		salinity:    curve{37.7, 38.1, 38.35, 38.54, 38.49, 38.48, 38.48},
		oxygen:      curve{248, 215, 190, 178, 190, 196, 198},
	},
	{
		region: "Eastern Mediterranean", at: geo.Point{Latitude: 34, Longitude: 24}, roamKm: 500, enclosed: true,
		floats: 2, seasons: &northern, warming: 10.5, mixedLayer: [2]float64{14, 130},
		temperature: curve{16.6, 16.2, 15.3, 14.1, 13.75, 13.8, 13.88},
		salinity:    curve{39, 39, 39.02, 38.85, 38.76, 38.75, 38.75},
		oxygen:      curve{235, 228, 208, 182, 182, 188, 190},
	},
}
