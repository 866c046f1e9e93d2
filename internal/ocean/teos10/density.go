package teos10

import "math"

// Sigma0 returns potential density at the surface minus 1000, in kg/m³.
func Sigma0(sa, ct float64) float64 {
	return 1/surfaceVolume(offsetRootSalinity(sa), ct*perTemperatureUnit) - 1000
}

// Density returns in-situ density in kg/m³.
func Density(sa, ct, p float64) float64 {
	v := volumeOf(sa, ct)
	return 1 / v.at(p*perPressureUnit)
}

// SoundSpeed returns the speed of sound in m/s.
func SoundSpeed(sa, ct, p float64) float64 {
	v, z := volumeOf(sa, ct), p*perPressureUnit
	perPascal := poly5(z, v[1], 2*v[2], 3*v[3], 4*v[4], 5*v[5], 6*v[6]) / (pressureUnit * pascalsPerDecibar)
	return v.at(z) / math.Sqrt(-perPascal)
}

// volume is the specific volume of one water, in m³/kg: the coefficients of the powers of scaled pressure.
type volume [7]float64

func (v *volume) at(z float64) float64 {
	return poly6(z, v[0], v[1], v[2], v[3], v[4], v[5], v[6])
}

// volumeOf evaluates the 75-term polynomial in salinity (along each line) and temperature (down the lines).
func volumeOf(sa, ct float64) volume {
	s, y := offsetRootSalinity(sa), ct*perTemperatureUnit
	return volume{
		surfaceVolume(s, y),
		poly5(y,
			poly5(s, -6.0799143809e-5, 2.4262468747e-5, -3.4792460974e-5, 3.7470777305e-5, -1.7322218612e-5, 3.0927427253e-6),
			poly4(s, 1.8505765429e-5, -9.5677088156e-6, 1.1100834765e-5, -9.8447117844e-6, 2.5909225260e-6),
			poly3(s, -1.1716606853e-5, -2.3678308361e-7, 2.9283346295e-6, -4.8826139200e-7),
			poly2(s, 7.9279656173e-6, -3.4558773655e-6, 3.1655306078e-7),
			poly1(s, -3.4102187482e-6, 1.2956717783e-6),
			5.0736766814e-7),
		poly4(y,
			poly4(s, 9.9856169219e-6, -5.8484432984e-7, -4.8122251597e-6, 4.9263106998e-6, -1.7811974727e-6),
			poly3(s, -1.1736386731e-6, -5.5699154557e-6, 5.4620748834e-6, -1.3544185627e-6),
			poly2(s, 2.1305028740e-6, 3.9137387080e-7, -6.5731104067e-7),
			poly1(s, -4.6132540037e-7, 7.7618888092e-9),
			-6.3352916514e-8),
		poly2(y,
			poly2(s, -1.1309361437e-6, 3.6310188515e-7, 1.6746303780e-8),
			poly1(s, -3.6527006553e-7, -2.7295696237e-7),
			2.8695905159e-7),
		poly1(y,
			poly1(s, 1.0531153080e-7, -1.1147125423e-7),
			3.1454099902e-7),
		-1.2647261286e-8,
		1.9613503930e-9,
	}
}

func surfaceVolume(s, y float64) float64 {
	return poly6(y,
		poly6(s, 1.0769995862e-3, -3.1038981976e-4, 6.6928067038e-4, -8.5047933937e-4, 5.8086069943e-4, -2.1092370507e-4,
			3.1932457305e-5),
		poly5(s, -1.5649734675e-5, 3.5009599764e-5, -4.3592678561e-5, 3.4532461828e-5, -1.1959409788e-5, 1.3864594581e-6),
		poly4(s, 2.7762106484e-5, -3.7435842344e-5, 3.5907822760e-5, -1.8698584187e-5, 3.8595339244e-6),
		poly3(s, -1.6521159259e-5, 2.4141479483e-5, -1.4353633048e-5, 2.2863324556e-6),
		poly2(s, 6.9111322702e-6, -8.7595873154e-6, 4.3703680598e-6),
		poly1(s, -8.0539615540e-7, -3.3052758900e-7),
		2.0543094268e-7)
}

func offsetRootSalinity(sa float64) float64 {
	const offset = 24 // g/kg
	return math.Sqrt((sa + offset) * perSalinityUnit)
}
