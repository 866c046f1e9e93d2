package teos10

import "math"

// gravityGain is the share by which gravity grows with each metre of depth.
const gravityGain = 2.26e-7

// standardVolume is that of the standard ocean at 0 °C, against which depth is defined.
var standardVolume = volumeOf(standardSalinity, 0)

// standardEnthalpy is the integral of standardVolume over scaled pressure, in J/kg, from the first power on.
var standardEnthalpy = func() (terms [len(standardVolume)]float64) {
	for power, v := range standardVolume {
		terms[power] = v / float64(power+1) * pressureUnit * pascalsPerDecibar
	}
	return terms
}()

// Column converts between pressure and depth at one latitude.
type Column struct {
	gravity float64 // at the surface, in m/s²
}

// NewColumn returns the water column at a latitude in degrees.
func NewColumn(latitude float64) Column {
	sine := math.Sin(latitude * math.Pi / 180)
	return Column{gravity: 9.780327 * poly2(sine*sine, 1, 5.2792e-3, 2.32e-5)}
}

// Depth returns the depth in metres, positive down, of a pressure in dbar.
func (c Column) Depth(pressure float64) float64 {
	// Enthalpy balances geopotential, which is quadratic in depth.
	h := enthalpyAt(pressure * perPressureUnit)
	return 2 * h / (c.gravity + math.Sqrt(c.gravity*(c.gravity+2*gravityGain*h)))
}

// Gravity returns the acceleration of gravity at a depth, in m/s².
func (c Column) Gravity(depth float64) float64 { return c.gravity * (1 + gravityGain*depth) }

// Pressure is the inverse of Depth.
func (c Column) Pressure(depth float64) float64 {
	geopotential := c.gravity * depth * (1 + gravityGain*depth/2)
	z := geopotential / standardEnthalpy[0]
	for range 3 { // Newton's method, exact to rounding in the deepest trench
		z -= (enthalpyAt(z) - geopotential) / (standardVolume.at(z) * pressureUnit * pascalsPerDecibar)
	}
	return z * pressureUnit
}

// Depth returns the depth in metres, positive down, of a pressure in dbar. It is TEOS-10's -z_from_p.
func Depth(pressure, latitude float64) float64 {
	return NewColumn(latitude).Depth(pressure)
}

// Pressure returns the pressure in dbar at a depth in metres, positive down.
func Pressure(depth, latitude float64) float64 {
	return NewColumn(latitude).Pressure(depth)
}

func enthalpyAt(z float64) float64 {
	h := &standardEnthalpy
	return z * poly6(z, h[0], h[1], h[2], h[3], h[4], h[5], h[6])
}
