package language

import (
	"maps"
	"slices"
	"strings"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

// variable names one or several quantities.
type variable struct {
	names []catalog.Variable
	// surface is set by a name such as SST, which holds its depth.
	surface bool
	// weak is set by words such as "how warm", which give way to any variable that is named.
	weak bool
	// test is the condition that a name such as "hypoxic" holds.
	test *intent.Condition
}

// howDeep asks for a depth. Which one depends on the rest of the question.
type howDeep struct{}

func named(names ...catalog.Variable) variable { return variable{names: names} }

func implied(name catalog.Variable) variable {
	return variable{names: []catalog.Variable{name}, weak: true}
}

var (
	temperatureAndSalinity = []catalog.Variable{catalog.Temperature, catalog.Salinity}
	biogeochemical         = []catalog.Variable{catalog.Oxygen, catalog.Chlorophyll, catalog.Nitrate, catalog.PH, catalog.Backscatter}
)

const parameters = "(parameter+s | variable+s | properties | params | indicators | metrics)"

var variableTerms = []term{
	{"svp+s | ssp+s", rewording{words: "sound speed profile"}},
	{"d t / d (z | p) | dt / (dz | dp) | dtdz", named(catalog.TemperatureGradient)},
	{"fluorescence | chl fluorescence | chlorophyll [a] fluorescence | chloro | chlor", named(catalog.Chlorophyll)},
	{"ptemp | pot temp | potential temp", named(catalog.PotentialTemperature)},
	{"dens | rho", named(catalog.Density)},
	{"svel | sound vel", named(catalog.SoundSpeed)},
	{"ssta+s", rewording{words: "sst anomaly"}},
	{"sssa", rewording{words: "sss anomaly"}},
	{"sst+s", variable{names: []catalog.Variable{catalog.Temperature}, surface: true}},
	{"sss", variable{names: []catalog.Variable{catalog.Salinity}, surface: true}},
	{"d s / d (z | p) | ds / (dz | dp) | dsdz", named(catalog.SalinityGradient)},
	{"[squared] (brunt [vaisala | vaisaila | vaeisaelae] | buoyancy) (frequency | frequencies) [squared] | brunt vaisala | n squared | static stability", named(catalog.BuoyancyFrequencySquared)},
	{"[density] stratification | how [strongly] stratified", assuming(implied(catalog.BuoyancyFrequencySquared), "variables", "Stratification is measured by N², the squared buoyancy frequency.")},
	{"(thickness | vertical extent) of [the] (oxygen minimum (zone | layer) | omz) | how thick (is | was) [the] (oxygen minimum (zone | layer) | omz) | omz vertical extent", named(catalog.OxygenZoneThickness)},
	{"resolution of [the] (mixed layer [depth] | mld) | mld resolution | how well resolved (is | was) the (mixed layer [depth] | mld)", named(catalog.MixedLayerResolution)},
	{"(thermal | temperature) (structure | stratification)", rewording{words: "vertical temperature"}},
	{"thermal | heat | t", implied(catalog.Temperature)},
	{"how (warm | hot | cold | cool | chilly) | (warm | hot) or (cold | cool)", implied(catalog.Temperature)},
	{"how (salty | saline | fresh | briny) | freshness", implied(catalog.Salinity)},
	{"how (dense | heavy)", implied(catalog.Density)},
	{"how (acidic | acid | alkaline) | acidity", implied(catalog.PH)},
	{"how [well] oxygenated | how oxygen (rich | poor) | oxygenation", implied(catalog.Oxygen)},
	{"how (fast | quickly) (does sound (travel | move | go) | sound (travels | moves) | is sound) | velocity of sound | sound speeds | sound velocities", named(catalog.SoundSpeed)},
	{"salinities | sal | salt concentration", named(catalog.Salinity)},
	{"densities | sigma t", named(catalog.Density)},
	{"oxy | dissolved o 2 | doxygen", named(catalog.Oxygen)},
	{"(phytoplankton | plankton | algal) [biomass] | algae | greenness | how (green | productive)", assuming(implied(catalog.Chlorophyll), "variables", "Chlorophyll stands for phytoplankton.")},
	{"nutrient+s", assuming(implied(catalog.Nitrate), "variables", "Nitrate is the one nutrient that Argo floats measure.")},
	{"turbidity", assuming(named(catalog.Backscatter), "variables", "Particle backscatter stands for turbidity.")},
	{"(optical | particulate) (backscatter | backscattering)", named(catalog.Backscatter)},
	{"irradiance | sunlight", assuming(named(catalog.Light), "variables", "Light is photosynthetically available radiation.")},
	{"mixing depth | [surface] mixed layer+s [depth+s | thickness] | mixedlayer", named(catalog.MixedLayerDepth)},
	{"[tropical] (cyclone | hurricane | typhoon) heat (potential | content) | heat potential", named(catalog.CycloneHeatPotential)},
	{"upper ocean heat content", named(catalog.HeatContent)},
	{"(strength | intensity | sharpness) of [the] thermocline | how (strong | sharp) is the thermocline | thermocline (gradient | intensity)", named(catalog.ThermoclineStrength)},
	{"oxygen minimum (zone+s | layer) | omz+s", named(catalog.OxygenMinimum, catalog.OxygenMinimumDepth)},
	{"subsurface chlorophyll (maximum | max) | deep chlorophyll (max | maxima)", named(catalog.ChlorophyllMaximumDepth)},
	{"(profiling | diving | sampling) depth+s", named(catalog.ProfileDepth)},
	{"t (and | /) s | ctd [data] | (core | physical) " + parameters, named(temperatureAndSalinity...)},
	{"(bgc | biogeochemical | bio geo chemical | biochemical) [argo] (" + parameters + " | $data | conditions | levels) | biogeochemistry", named(biogeochemical...)},
	{"(all | every) [the] [available | measured] " + parameters, named(append([]catalog.Variable{catalog.Temperature, catalog.Salinity}, biogeochemical...)...)},
	{"hypoxic | hypoxia | low oxygen | oxygen (poor | depleted)", oxygenUnder(60, "Hypoxic, or low in oxygen,")},
	{"how (deep | thick | shallow | far down) | [at] (what | which) depth", howDeep{}},
}

func oxygenUnder(threshold float64, what string) noted {
	v := implied(catalog.Oxygen)
	v.test = &intent.Condition{Variable: catalog.Oxygen, Operator: intent.LT, Value: threshold}
	return assuming(v, "conditions", what+" means under "+decimal(threshold)+" µmol/kg.")
}

// catalogTerms are the catalog's labels and synonyms, with their plurals.
func catalogTerms() []term {
	var terms []term
	for _, entry := range catalog.Entries() {
		for _, name := range append([]string{entry.Label, string(entry.Variable)}, entry.Synonyms...) {
			phrase := strings.Join(wordsOf(tokenise(name)), " ")
			if len(phrase) > 3 && !isDigit(rune(phrase[len(phrase)-1])) {
				phrase += "+s"
			}
			terms = append(terms, term{phrase, named(entry.Variable)})
		}
	}
	return terms
}

var isotherms = map[float64]catalog.Variable{20: catalog.D20, 26: catalog.D26}

var variableRules = []rule{
	{"isotherm", "[depth+s of [the]] <number> [<unit>] isotherm+s [depth+s]", func(m *match) any {
		if name, ok := isotherms[quantity{the[number](m).value, the[unit](m)}.standard()]; ok {
			return named(name)
		}
		return puzzle{"Only the depths of the 20 °C and 26 °C isotherms are computed.", []string{"D20", "D26"}}
	}},
	{"thickness of the zone", "<variable>", func(m *match) any {
		if the[variable](m).isZone() && m.elsewhere(func(n *node) bool {
			return n.is("how thick", "thickness", "thickest", "thinnest", "thicker", "thinner")
		}) {
			return named(catalog.OxygenZoneThickness)
		}
		return nil
	}},
	{"variable with its abbreviation", "<variable> <variable>", func(m *match) any {
		if both := all[variable](m); len(both[0].names) == 1 && both[0].names[0] == both[1].names[0] && both[0].test == nil && both[1].test == nil {
			return variable{names: both[0].names, surface: both[0].surface || both[1].surface}
		}
		return nil
	}},
	{"is it warm", "(warm | hot | cold | cool | salty | saline | fresh | dense | acidic) &(END | in | at | near | off | around | there | during | <proximity> | <place> | <recency>)", func(m *match) any {
		// Before a noun, or with no verb, such a word is a limit that has no number.
		if !slices.ContainsFunc(m.before, func(n *node) bool { return n.is("is", "was", "are", "were") }) || slices.ContainsFunc(m.before, func(n *node) bool {
			return n.is("where", "when", "which", "that") || holds[counting](n) || holds[subject](n)
		}) {
			return nil
		}
		return implied(describedBy(m.nodes[0].word))
	}},
	{"verb before a limit", "(drop+s | dropped | fall+s | fell | dip+s | dipped | rise+s | rose | climb+s | climbed | dive+s | dived | sink+s | sank) &(<comparator> | <comparative> than)", func(m *match) any {
		if holds[subject](m.nodes[0]) && !slices.ContainsFunc(m.before, holds[subject]) {
			return nil
		}
		return padding{}
	}},
	{"to fall", "(drop+s | fall+s | fell) [off] !(<number> | <place> | of)", func(m *match) any {
		asked := slices.ContainsFunc(m.before, func(n *node) bool { return n.is("does", "do", "did") })
		if holds[variable](m.last()) && (asked || holds[chart](m.next()) || !m.has("fall", "drop")) {
			return change{sign: -1, trend: true}
		}
		return nil
	}},
	{"to dive deepest", "(dived | dove | dive+s | sank | sunk | descended) &([the] deepest)", func(m *match) any {
		if !slices.ContainsFunc(m.before, holds[subject]) && holds[subject](m.nodes[0]) {
			return nil
		}
		return padding{}
	}},
	{"equipped", "<variable> (equipped | enabled | carrying | measuring | sensing | capable) &([argo] <subject>)", func(m *match) any { return the[variable](m) }},
	{"as regards a variable", "<variable> wise", func(m *match) any { return the[variable](m) }},
	{"as regards the data", "(argo | $data | water) wise", constant(padding{})},
	{"salinity by its letter", "s !of", func(m *match) any {
		listed := m.last().is(",", "and", "vs", "against", "versus") && holds[variable](nodeAt(m.before, len(m.before)-2)) || m.next().is(",", "and", "vs") && holds[variable](nodeAt(m.after, 1))
		if holds[number](m.last()) || holds[unit](m.last()) || m.last().is("/", "'", `"`) ||
			!listed && !holds[comparator](m.next()) && !holds[statistic](m.last()) && !holds[layers](m.last()) && !holds[subject](m.next()) && !m.next().is("at", "between") {
			return nil
		}
		return named(catalog.Salinity)
	}},
	{"to track a variable", "track &([the] (<variable> | <layers> | <statistic> | <change> | how))", constant(padding{})},
	{"floats that drift somewhere", "drift | drifted | drifting | travelled | traveled | moved | moving | wandered", func(m *match) any {
		if m.has("drifting") && isFloatNoun(m.next()) || m.next().is("in", "into", "through", "around", "near") && slices.ContainsFunc(m.before, func(n *node) bool { return n.is("floats") }) {
			return padding{}
		}
		return nil
	}},
	{"gradients", "[vertical] gradient+s (of | in) <variable> {$and <variable>} | [vertical] <variable> {$and <variable>} gradient+s | [vertical] <variable> $and <variable> {$and <variable>}", readGradients},
}

var gradients = map[catalog.Variable]catalog.Variable{
	catalog.Temperature: catalog.TemperatureGradient, catalog.Salinity: catalog.SalinityGradient, catalog.Density: catalog.DensityGradient, catalog.Oxygen: catalog.OxygenGradient,
}

// readGradients gives every variable of a list the "gradient" that is said once.
func readGradients(m *match) any {
	listed := all[variable](m)
	var found variable
	if !m.has("gradient", "gradients") {
		last := len(listed) - 1
		if !slices.Contains(slices.Collect(maps.Values(gradients)), listed[last].names[0]) {
			return nil
		}
		listed, found = listed[:last], listed[last]
	}
	var names []catalog.Variable
	for _, v := range listed {
		for _, name := range v.names {
			if gradients[name] == "" || v.surface || slices.Contains(found.names, gradients[name]) {
				return nil
			}
			names = append(names, gradients[name])
		}
	}
	return named(append(names, found.names...)...)
}

// isZone reports whether the words were "the oxygen minimum zone", which can be asked about in several ways.
func (v variable) isZone() bool {
	return slices.Equal(v.names, []catalog.Variable{catalog.OxygenMinimum, catalog.OxygenMinimumDepth})
}

// describedBy returns the variable of an adjective such as "salty" or "cold".
func describedBy(adjective string) catalog.Variable {
	switch adjective {
	case "salty", "saline", "fresh":
		return catalog.Salinity
	case "dense":
		return catalog.Density
	case "acidic":
		return catalog.PH
	}
	return catalog.Temperature
}

func inMetres(v catalog.Variable) bool { return v.Entry().Unit == metres }

func isSensor(v catalog.Variable) bool { return catalog.Sensor(v.Entry().Needs[0]) == v }

// plausibleRanges tell a threshold from a depth or a year when a number has no unit.
var plausibleRanges = map[catalog.Variable][2]float64{
	catalog.Temperature: {-5, 45}, catalog.PotentialTemperature: {-5, 45}, catalog.ConservativeTemperature: {-5, 45},
	catalog.Salinity: {0, 45}, catalog.Oxygen: {-5, 600}, catalog.Nitrate: {-5, 60}, catalog.PH: {5, 10},
	catalog.Chlorophyll: {-1, 60}, catalog.Density: {0, 40}, catalog.SoundSpeed: {1300, 1700},
}

func plausible(v catalog.Variable, value float64) bool {
	limits, limited := plausibleRanges[v]
	return !limited || value >= limits[0] && value <= limits[1]
}
