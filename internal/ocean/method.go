package ocean

import "cmp"

// Criterion is the property whose change from 10 m ends the mixed layer.
type Criterion string

// The criteria of de Boyer Montégut et al. (2004).
const (
	ByDensity     Criterion = "DENSITY"
	ByTemperature Criterion = "TEMPERATURE"
)

// Differentiation is a way to take a vertical gradient.
type Differentiation string

// The ways to take a gradient.
const (
	FiniteDifference Differentiation = "FINITE_DIFFERENCE"
	Spline           Differentiation = "SPLINE"
)

// The usual thresholds.
const (
	DensityStep     = 0.03 // kg/m³
	TemperatureStep = 0.2  // °C
	OxygenZoneLimit = 20   // µmol/kg
)

// Method holds the choices on which oceanographers differ. Each zero value is the usual choice.
type Method struct {
	MixedLayerByTemperature bool
	MixedLayerThreshold     float64
	SplineGradients         bool
	OxygenThreshold         float64
}

// MixedLayerStep returns the change that ends the mixed layer, in °C or kg/m³.
func (m Method) MixedLayerStep() float64 {
	if m.MixedLayerByTemperature {
		return cmp.Or(m.MixedLayerThreshold, TemperatureStep)
	}
	return cmp.Or(m.MixedLayerThreshold, DensityStep)
}

// OxygenLimit returns the oxygen under which water is in the minimum zone.
func (m Method) OxygenLimit() float64 { return cmp.Or(m.OxygenThreshold, OxygenZoneLimit) }
