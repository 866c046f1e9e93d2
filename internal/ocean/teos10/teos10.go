// Package teos10 computes the properties of seawater that FloatChat needs, by the equations of
// IOC, SCOR and IAPSO (2010), "The international thermodynamic equation of seawater – 2010", and the 75-term
// polynomial of Roquet, Madec, McDougall and Barker (2015), Ocean Modelling 90, 29–43.
//
// Throughout, sa is Absolute Salinity in g/kg, t in-situ, pt potential and ct Conservative Temperature
// in °C (ITS-90), and p sea pressure in dbar. A NaN in gives a NaN out.
package teos10

const (
	// standardSalinity is the Absolute Salinity of the standard ocean, whose practical salinity is 35.
	standardSalinity = 35.16504

	// The polynomials take their variables in these units.
	perSalinityUnit    = 1 / (40 * standardSalinity / 35)
	temperatureUnit    = 40
	perTemperatureUnit = 1.0 / temperatureUnit
	pressureUnit       = 1e4
	perPressureUnit    = 1 / pressureUnit

	pascalsPerDecibar = 1e4
)

// ReferenceSalinity converts practical salinity to g/kg. It stands in for Absolute Salinity.
func ReferenceSalinity(sp float64) float64 {
	return sp * (standardSalinity / 35)
}

// Polynomials in x, lowest power first. Fixed degrees let the compiler inline them, which a loop would not.

func poly1(x, a, b float64) float64          { return a + x*b }
func poly2(x, a, b, c float64) float64       { return a + x*(b+x*c) }
func poly3(x, a, b, c, d float64) float64    { return a + x*(b+x*(c+x*d)) }
func poly4(x, a, b, c, d, e float64) float64 { return a + x*(b+x*(c+x*(d+x*e))) }

func poly5(x, a, b, c, d, e, f float64) float64 {
	return a + x*(b+x*(c+x*(d+x*(e+x*f))))
}

func poly6(x, a, b, c, d, e, f, g float64) float64 {
	return a + x*(b+x*(c+x*(d+x*(e+x*(f+x*g)))))
}
