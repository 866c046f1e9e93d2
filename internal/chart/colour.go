package chart

import (
	"math"
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/slicex"
)

// cmocean holds eleven even samples of each scale (Thyng et al. 2016, MIT licence), from low values to high.
var cmocean = map[string]string{
	"algae":   "d7f9d0 b6e2ab 96cd8a 72bb6c 44a855 129450 097d4b 156741 1a5034 183a25 122414",
	"amp":     "f1edec e5cec8 dcb1a3 d3957f ca775b c0583b b33826 9e1a26 7f0e29 5c0e21 3c0912",
	"balance": "181c43 293f9a 1670bc 599cbb aac2cb f1eceb dcb2a4 ca795d b33826 7e0e29 3c0912",
	"deep":    "fdfecc c8eab1 92d8a4 66c2a4 52a8a3 488e9e 407598 3e5b93 41407b 382d51 281a2c",
	"dense":   "e6f1f1 badbe5 96c5e2 7bade4 7390e3 7871d5 7954bb 743b99 682471 531546 360e24",
	"haline":  "2a186c 2829a3 0d4e96 18668c 2d7c89 3c9387 4aaa81 63c072 94d35d d0e06d fdef9a",
	"matter":  "feedb0 fac98e f5a773 ee855e e26253 ce4356 b32e5f 952063 721a60 4f1652 2f0f3e",
	"solar":   "331418 541e22 732724 8f341f a54a17 b66413 c47f15 cf9b1d d8ba2a dedb3a e1fd4b",
	"speed":   "fffdcd edde96 d8c55f b8b22f 8ea20b 5f920c 32801f 0f6c2b 10542c 193b23 172313",
	"tempo":   "fff6f4 dbdecf b6cbaf 8db997 5da786 2a937f 117d79 18656f 1c4d61 1a3651 151d44",
	"thermal": "042333 10326c 40349f 674396 8b538d b15f82 d66c6c f2814e fca63c f7d045 e8fa5b",
	"turbid":  "e9f6ab dbd886 cfbc66 c4a14d b58740 a1703b 8a5e3a 714e37 563e30 3b2f27 221f1b",
}

func stopsOf(scale string) []string {
	return strings.Fields("#" + strings.ReplaceAll(cmocean[scale], " ", " #"))
}

// The inks read on white and on a dark page alike.
const (
	blue, orange, teal, pink, sky, rust, violet = "#0a74b8", "#e08600", "#00936b", "#c4569a", "#4fb0e6", "#d1491f", "#6d54c4"
	red, green, grey, charcoal                  = "#d63f2a", "#008a5e", "#8d9ca3", "#24343c"
)

// inks tell series apart, as many as a legend can hold. Neighbours differ under colour blindness too.
var inks = []string{blue, orange, teal, pink, sky, rust, violet, "#8c8a12", "#7a4b2a", "#19b8b0", "#a01a48", "#7fb83a", "#27408b", "#e79ab5", "#5f7078"}

// flagKeys gives each quality flag its words and its colour.
var flagKeys = map[int]struct{ meaning, ink string }{
	0: {"not checked", "#c5cdd1"}, 1: {"good", blue}, 2: {"probably good", sky}, 3: {"probably bad", "#f0b429"},
	4: {"bad", rust}, 5: {"changed", teal}, 8: {"estimated", violet}, 9: {"missing", grey},
}

var modeInks = map[argo.Mode]string{argo.Delayed: blue, argo.Adjusted: teal, argo.RealTime: orange}

// inkOf returns the colour of a variable that is drawn alone.
func inkOf(variable catalog.Variable) string {
	switch variable {
	case catalog.Temperature, catalog.PotentialTemperature, catalog.ConservativeTemperature:
		return red
	case catalog.Salinity:
		return green
	}
	return blue
}

// inkAlone gives a variable's own colour to a series that has a chart to itself.
func inkAlone(series []answer.Series, variable catalog.Variable) {
	if len(series) == 1 {
		series[0].Ink = inkOf(variable)
	}
}

// inkByName gives the series that have no colour yet one for each name.
func inkByName(series []answer.Series) {
	order := map[string]int{}
	for i, s := range series {
		if s.Ink != "" || s.Mark == answer.GuideMark || s.Mark != answer.LineMark && len(s.Colour) > 0 {
			continue
		}
		if _, seen := order[s.Name]; !seen {
			order[s.Name] = len(order)
		}
		series[i].Ink = inks[order[s.Name]%len(inks)]
	}
}

const balance = "balance"

func (c canvas) scaleOf(variable catalog.Variable) string {
	if c.in.Anomaly {
		return balance
	}
	return variable.Entry().ColourScale
}

// colourBar runs from the 2nd to the 98th percentile, so that one outlier cannot flatten the picture.
// One that is centred on zero leaves out as many, by their size. It is nil when the series have no value.
func colourBar(axis answer.Axis, scale string, series ...answer.Series) *answer.ColourBar {
	var values []float64
	for _, s := range series {
		for _, value := range s.Colour {
			if !value.Missing() {
				values = append(values, float64(value))
			}
		}
	}
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	last := len(values) - 1
	tail := (len(values) + 30) / 50        // One at either end from 20 values on.
	if values[tail] == values[last-tail] { // Nearly all are alike, and the rest are the picture.
		tail = 0
	}
	bar := &answer.ColourBar{Label: axis.Label, Unit: axis.Unit, Scale: scale, Stops: stopsOf(scale), Min: values[tail], Max: values[last-tail]}
	if scale == balance {
		sizes := slices.Sorted(slices.Values(slicex.Map(values, math.Abs)))
		bar.Max = sizes[last-2*tail]
		bar.Min = -bar.Max
	}
	if bar.Min == bar.Max {
		room := math.Abs(bar.Min) / 50
		if room == 0 {
			room = 1
		}
		bar.Min, bar.Max = bar.Min-room, bar.Max+room
	}
	bar.Under, bar.Over = values[0] < bar.Min, values[last] > bar.Max
	return bar
}
