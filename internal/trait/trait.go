// Package trait describes profiles in words: each trait is a limit on one computed value. It also reads descriptions.
package trait

import (
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/slicex"
)

// Trait is something that can be said of a profile.
type Trait string

// The traits.
const (
	WarmSurface              Trait = "WARM_SURFACE"
	ColdSurface              Trait = "COLD_SURFACE"
	FreshSurface             Trait = "FRESH_SURFACE"
	SaltySurface             Trait = "SALTY_SURFACE"
	SharpThermocline         Trait = "SHARP_THERMOCLINE"
	WeakThermocline          Trait = "WEAK_THERMOCLINE"
	ShallowThermocline       Trait = "SHALLOW_THERMOCLINE"
	DeepThermocline          Trait = "DEEP_THERMOCLINE"
	ShallowMixedLayer        Trait = "SHALLOW_MIXED_LAYER"
	DeepMixedLayer           Trait = "DEEP_MIXED_LAYER"
	ThickBarrierLayer        Trait = "THICK_BARRIER_LAYER"
	StrongOxygenMinimum      Trait = "STRONG_OXYGEN_MINIMUM"
	WeakOxygenMinimum        Trait = "WEAK_OXYGEN_MINIMUM"
	StrongChlorophyllMaximum Trait = "STRONG_CHLOROPHYLL_MAXIMUM"
	WeakChlorophyllMaximum   Trait = "WEAK_CHLOROPHYLL_MAXIMUM"
	HighHeatPotential        Trait = "HIGH_HEAT_POTENTIAL"
)

// Entry defines a trait. A variable that has depths is taken at the surface.
type Entry struct {
	Trait Trait
	// Label reads after "profiles with".
	Label    string
	Variable catalog.Variable
	// Limit is the least value that has the trait when Step is positive, and the greatest otherwise.
	// Step is how far past the limit a clear example lies, which lets different traits be weighed together.
	Limit, Step float64
	// of is the part of a profile that it is about, and words are the adjectives that say it.
	of    part
	words string
}

// The limits are round numbers near the outer quartiles of the world's profiles, or customary ones where those exist.
var entries = []*Entry{
	{WarmSurface, "warm surface water", catalog.Temperature, 26, 3, surface, "warm warmer hot"},
	{ColdSurface, "cold surface water", catalog.Temperature, 10, -5, surface, "cold colder icy frigid"},
	{FreshSurface, "fresh surface water", catalog.Salinity, 34, -1, surface, "fresh fresher brackish"},
	{SaltySurface, "salty surface water", catalog.Salinity, 36, 0.5, surface, "salty saltier saline"},
	{SharpThermocline, "a sharp thermocline", catalog.ThermoclineStrength, 0.3, 0.15, thermocline, "sharp strong steep intense pronounced"},
	{WeakThermocline, "a weak thermocline", catalog.ThermoclineStrength, 0.05, -0.025, thermocline, "weak gentle gradual diffuse"},
	{ShallowThermocline, "a shallow thermocline", catalog.ThermoclineDepth, 50, -20, thermocline, "shallow"},
	{DeepThermocline, "a deep thermocline", catalog.ThermoclineDepth, 150, 75, thermocline, "deep"},
	{ShallowMixedLayer, "a shallow mixed layer", catalog.MixedLayerDepth, 20, -5, mixedLayer, "shallow thin"},
	{DeepMixedLayer, "a deep mixed layer", catalog.MixedLayerDepth, 100, 100, mixedLayer, "deep thick"},
	{ThickBarrierLayer, "a thick barrier layer", catalog.BarrierLayerThickness, 20, 20, barrierLayer, "thick strong pronounced"},
	{StrongOxygenMinimum, "a strong oxygen minimum", catalog.OxygenMinimum, 60, -30, oxygenMinimum, "strong intense pronounced"},
	{WeakOxygenMinimum, "a weak oxygen minimum", catalog.OxygenMinimum, 150, 50, oxygenMinimum, "weak"},
	{StrongChlorophyllMaximum, "a strong chlorophyll maximum", catalog.ChlorophyllMaximum, 1, 1, chlorophyllMaximum, "strong intense pronounced"},
	{WeakChlorophyllMaximum, "a weak chlorophyll maximum", catalog.ChlorophyllMaximum, 0.25, -0.1, chlorophyllMaximum, "weak faint"},
	{HighHeatPotential, "high heat potential", catalog.CycloneHeatPotential, 90, 30, heatPotential, "high large"},
}

// Entries returns every trait, in the order in which they describe a profile.
func Entries() []*Entry { return entries }

// All returns the names of the entries.
func All() []Trait { return slicex.Map(entries, func(e *Entry) Trait { return e.Trait }) }

// Entry returns nil for an unknown trait.
func (t Trait) Entry() *Entry {
	if i := slices.IndexFunc(entries, func(e *Entry) bool { return e.Trait == t }); i >= 0 {
		return entries[i]
	}
	return nil
}

// Label returns the words for a known trait.
func (t Trait) Label() string { return t.Entry().Label }

// Holds reports whether a value has the trait. NaN has none.
func (e *Entry) Holds(value float64) bool { return (value-e.Limit)/e.Step >= 0 }

// Contradicts reports whether no profile can have both traits.
func (e *Entry) Contradicts(other *Entry) bool { return e != other && e.Variable == other.Variable }
