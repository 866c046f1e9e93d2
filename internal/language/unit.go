package language

import (
	"math"
	"slices"

	"floatchat/internal/catalog"
)

// unit converts to the catalog's unit of its dimension, whose symbol names the dimension.
type unit struct {
	symbol, standard string
	scale, offset    float64
}

type (
	// quantity is a number with a unit. A bare number has the zero unit.
	quantity struct {
		value float64
		unit  unit
	}
	// quantities are the two ends of a range, or a list.
	quantities struct {
		items   []quantity
		isRange bool
	}
)

const (
	metres      = "m"
	decibars    = "dbar"
	celsius     = "°C"
	salinityPSS = "psu"
	micromoles  = "µmol/kg"
	// seawaterKgPerLitre turns an amount per litre into one per kilogram, to within half a percent.
	seawaterKgPerLitre = 1.025
)

func standardUnit(symbol string) unit { return unit{symbol, symbol, 1, 0} }

var (
	metre      = standardUnit(metres)
	kilometre  = unit{"km", metres, 1000, 0}
	fahrenheit = unit{"°F", celsius, 5.0 / 9, -32 * 5.0 / 9}
	// degree may be of temperature or of arc.
	degree = unit{"°", celsius, 1, 0}
)

var unitTerms = []term{
	{"m | metre+s | meter+s | mtr+s | mts", metre},
	{"km+s | kilometre+s | kilometer+s", kilometre},
	{"ft | foot | feet", unit{"ft", metres, 0.3048, 0}},
	{"fathom+s", unit{"fathoms", metres, 1.8288, 0}},
	{"[statute] mile+s | mi", unit{"statute miles", metres, 1609.344, 0}},
	{"nautical mile+s | nm | nmi", unit{"nautical miles", metres, 1852, 0}},
	{"dbar+s | decibar+s | db", standardUnit(decibars)},
	{"$degrees", degree},
	{"[$degrees] (c | celsius | centigrade) | degc", standardUnit(celsius)},
	{"[$degrees] (f | fahrenheit) | degf", fahrenheit},
	{"kelvin", unit{"K", celsius, 1, -273.15}},
	{"psu | pss | ppt | parts per thousand | practical salinity units", standardUnit(salinityPSS)},
	{"g (/ | per) kg", unit{"g/kg", salinityPSS, 35 / 35.16504, 0}},
	{"(umol | micromol | micromole+s) [(/ | per) (kg | kilogram)] | umol kg 1", standardUnit(micromoles)},
	{"(umol | micromol | micromole+s) (/ | per) (l | litre | liter) | micromolar | mmol / m 3", unit{"µmol/l", micromoles, 1 / seawaterKgPerLitre, 0}},
	{"ml (/ | per) (l | litre | liter)", unit{"ml/l", micromoles, 44.6596 / seawaterKgPerLitre, 0}},
	{"mg (/ | per) (l | litre | liter)", unit{"mg/l", micromoles, 1000 / 31.9988 / seawaterKgPerLitre, 0}},
	{"mg (/ | per) (m 3 | cubic (metre | meter)) | ug (/ | per) l", standardUnit("mg/m³")},
	{"kg (/ | per) (m 3 | cubic (metre | meter))", standardUnit("kg/m³")},
	{"(m | metres | meters) (/ | per) (s | second)", standardUnit("m/s")},
	{"(cm | centimetres | centimeters) (/ | per) (s | sec | second)", standardUnit("cm/s")},
	{"(km | kilometres | kilometers) (/ | per | a) day", unit{"km/day", "cm/s", 100_000.0 / 86_400, 0}},
	{"kj (/ | per) cm 2", standardUnit("kJ/cm²")},
	{"gj (/ | per) m 2", standardUnit("GJ/m²")},
	{"[$degrees] c (/ | per) (m | metre | meter)", standardUnit("°C/m")},
	{"umol / m 2 / s", standardUnit("µmol/m²/s")},
	{"ppb", standardUnit("ppb")},
}

func (q quantity) bare() bool { return q.unit == unit{} }

// vertical reports whether the quantity can be a depth.
func (q quantity) vertical() bool { return q.unit.standard == metres || q.unit.standard == decibars }

// standard returns the value in the catalog's unit.
func (q quantity) standard() float64 {
	if q.bare() || q.unit.scale == 1 && q.unit.offset == 0 {
		return q.value
	}
	return math.Round((q.value*q.unit.scale+q.unit.offset)*1e4) / 1e4
}

// conversion is the note for a quantity that was not in a metric unit of the catalog's.
func (q quantity) conversion(field string) []note {
	if q.bare() || q.unit.symbol == q.unit.standard || q.unit == kilometre || q.unit == degree {
		return nil
	}
	return []note{newNote(field, false, "%s %s is taken as %s %s.", decimal(q.value), q.unit.symbol, decimal(q.standard()), q.unit.standard)}
}

// fits reports whether a variable can be measured in the quantity's unit.
func (q quantity) fits(v catalog.Variable) bool {
	switch {
	case q.unit.symbol == "ml/l" || q.unit.symbol == "mg/l":
		return v == catalog.Oxygen || v == catalog.OxygenMinimum
	case v == catalog.DriftDistance:
		return q.bare() || q.unit.standard == metres && q.unit.scale >= kilometre.scale
	case q.unit.standard == salinityPSS:
		return v == catalog.Salinity
	}
	return q.bare() || q.unit.standard == v.Entry().Unit
}

// amounts returns the matched numbers and quantities in order. A bare one takes the unit of the last that has one.
func (m *match) amounts() []quantity {
	var items []quantity
	var shared unit
	for _, n := range m.nodes {
		switch value := n.value.(type) {
		case number:
			items = append(items, quantity{value: value.value})
		case quantity:
			items, shared = append(items, value), value.unit
		case quantities:
			items = append(items, value.items...)
		}
	}
	for i := range items {
		if items[i].bare() {
			items[i].unit = shared
		}
	}
	return items
}

var quantityRules = []rule{
	{"number and unit", "<number> <unit>", func(m *match) any { return quantity{the[number](m).value, the[unit](m)} }},
	{"a kilometre", "[half] a (km | kilometre | kilometer | mile)", func(m *match) any {
		if m.has("half") {
			return quantity{0.5, the[unit](m)}
		}
		return quantity{1, the[unit](m)}
	}},
	{"unit to answer in", "in <unit>", func(m *match) any {
		if u := the[unit](m); u.symbol != u.standard && u != degree {
			m.assume("variables", "Values are given in %s, not in %s.", u.standard, u.symbol)
		}
		return padding{}
	}},
}

var quantityListRules = []rule{
	{"range of quantities", "[between | from] $number ($to | and) <quantity> [~between | ~until] | (between | from) <quantity> ($to | and) <number>", func(m *match) any {
		items := m.amounts()
		if !m.isRange() || !m.sharesUnit(items) {
			return nil
		}
		return quantities{items, true}
	}},
	{"list that shares its unit", "[between] <number> {($and | /) <number>} ($and | $versus | to | /) <quantity>", func(m *match) any {
		items := m.amounts()
		rises := slices.IsSortedFunc(items, func(a, b quantity) int { return int(math.Copysign(1, a.value-b.value)) })
		if !m.sharesUnit(items) || !items[0].vertical() || holds[comparator](m.last()) || m.has(",") && !rises {
			return nil
		}
		return quantities{items: items}
	}},
}

// sharesUnit reports whether the items are of one dimension, and none that was written bare is a year.
func (m *match) sharesUnit(items []quantity) bool {
	for i, n := range m.nodes {
		bare, _ := valueOf[number](n)
		if year, ok := bare.year(); ok && (year > 2000 || i == 0 && m.last().is("in", "since", "during", "for", "of")) {
			return false
		}
	}
	return !slices.ContainsFunc(items, func(q quantity) bool { return q.unit.standard != items[0].unit.standard })
}
