package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/slicex"
)

func line(x, y []answer.Number) answer.Chart {
	return answer.Chart{Title: "A line", Series: []answer.Series{{Mark: answer.LineMark, Ink: "#ff0000", X: x, Y: y}}}
}

var rising = line([]answer.Number{0, 1}, []answer.Number{0, 1})

func pixels(t *testing.T, size Size, charts ...answer.Chart) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, PNG, charts, size); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// words parses a chart's SVG, and returns its texts and the names of its elements.
func words(t *testing.T, chart answer.Chart) (texts, elements []string) {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, SVG, []answer.Chart{chart}, Size{}); err != nil || strings.Contains(file.String(), "NaN") {
		t.Fatal(err, file.String())
	}
	for decoder := xml.NewDecoder(&file); ; {
		switch token, err := decoder.Token(); token := token.(type) {
		case xml.CharData:
			texts = append(texts, string(token))
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case nil:
			if !errors.Is(err, io.EOF) {
				t.Fatal(err)
			}
			return texts, elements
		}
	}
}

func TestChartsArePanelsOfOnePicture(t *testing.T) {
	for _, c := range []struct {
		charts int
		size   Size
		want   image.Point
	}{{1, Size{}, image.Pt(1200, 900)}, {1, Size{Height: 300}, image.Pt(400, 300)}, {3, Size{300, 240}, image.Pt(900, 240)}, {5, Size{300, 240}, image.Pt(900, 480)}} {
		if got := pixels(t, c.size, slices.Repeat([]answer.Chart{rising}, c.charts)...).Bounds().Size(); got != c.want {
			t.Errorf("%d of %v: got %v, want %v", c.charts, c.size, got, c.want)
		}
	}
}

func TestWhatCannotBeDrawnIsRefusedWithItsCause(t *testing.T) {
	for says, c := range map[string]struct {
		format Format
		charts int
		size   Size
	}{
		"no chart": {PNG, 0, Size{}}, `not as "gif"`: {"gif", 1, Size{}}, "not -5": {PNG, 1, Size{Width: -5}}, "not 99999": {SVG, 1, Size{Height: 99999}},
		"times the other": {PNG, 1, Size{4000, 300}}, "million pixels": {PNG, 6, Size{4000, 4000}},
	} {
		var file bytes.Buffer
		err := Write(&file, c.format, slices.Repeat([]answer.Chart{rising}, c.charts), c.size)
		if err == nil || fault.From(err).Code != fault.InvalidInput || !strings.Contains(err.Error(), says) || file.Len() > 0 {
			t.Errorf("%s: %v", says, err)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup, foreign = `</text><script>a&"b"</script>`, "阿拉伯海 सागर 🌊"
	chart := line([]answer.Number{0, 1}, []answer.Number{0, 1})
	chart.Title, chart.Caption, chart.X.Label, chart.Y.Label = markup, "\x00\xff"+markup, foreign, strings.Repeat("long", 500)
	chart.Annotations = []intent.Annotation{{Text: markup, X: new(0.5)}}
	texts, elements := words(t, chart)
	if slices.Contains(elements, "script") || !slices.Contains(texts, markup) || !slices.Contains(texts, foreign) {
		t.Errorf("%q in %q", texts, elements)
	}
	pixels(t, Size{Width: 400}, chart)
}

func TestTheFontHasEverySignThatChartsUse(t *testing.T) {
	signs := "−–…·↓°"
	for _, entry := range catalog.Entries() {
		signs += entry.Label + entry.Unit
	}
	for _, sign := range signs {
		if index, _ := tickLettering.glyph(nil, sign); index == 0 {
			t.Errorf("there is no %q", sign)
		}
	}
}

func TestOnlySimulatedDataIsMarkedSoAndOnlyRealDataIsCredited(t *testing.T) {
	for _, simulated := range []bool{false, true} {
		chart := rising
		chart.Simulated = simulated
		texts, _ := words(t, chart)
		if all := strings.Join(texts, " "); strings.Contains(all, "SIMULATED") != simulated || strings.Contains(all, "Argo") == simulated {
			t.Errorf("simulated is %v: %q", simulated, texts)
		}
	}
}

func TestAGapIsNotBridged(t *testing.T) {
	gap := answer.Number(math.NaN())
	red := func(chart answer.Chart) bool {
		picture := pixels(t, Size{Width: 400}, chart)
		for y := range 300 {
			if r, g, _, _ := picture.At(205, y).RGBA(); r > 2*g {
				return true
			}
		}
		return false
	}
	if !red(rising) || red(line([]answer.Number{0, 1, gap, 9, 10}, []answer.Number{0, 1, gap, 9, 10})) {
		t.Error("the middle of the picture is wrong")
	}
}

func TestLandIsWhereItIsOnBothSidesOf180(t *testing.T) {
	for name, c := range map[string]struct {
		latitude, longitude float64
		land                bool
	}{
		"India": {21, 79, true}, "Arabian Sea": {15, 65, false}, "Caspian Sea": {42, 50.7, false}, "Alaska": {65, 210, true},
		"Chukotka": {67, 181, true}, "Atlantic at Chukotka's latitude": {67, 0, false}, "Antarctica": {-87, -100, true},
	} {
		picture := pixels(t, Size{Width: 320}, answer.Chart{
			X: answer.Axis{Scale: answer.LongitudeScale, Min: new(c.longitude - 0.7), Max: new(c.longitude + 0.7)},
			Y: answer.Axis{Scale: answer.LatitudeScale, Min: new(c.latitude - 0.7), Max: new(c.latitude + 0.7)},
		})
		if got := color.NRGBAModel.Convert(picture.At(170, 110)); (got == land) != c.land {
			t.Errorf("%s is %v", name, got)
		}
	}
}

func TestTicksAreRoundAndReadAsTheirAxisDoes(t *testing.T) {
	date := func(year, month, day int) float64 {
		return float64(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).UnixMilli())
	}
	for want, s := range map[string]scale{
		"−0.2|0.0|0.2|0.4":           {low: -0.3, high: 0.5},
		"170°E|180°|170°W":           {Axis: answer.Axis{Scale: answer.LongitudeScale}, low: 165, high: 195},
		"10°S|0°|10°N":               {Axis: answer.Axis{Scale: answer.LatitudeScale}, low: -15, high: 15},
		"2020|2021|2022":             {Axis: answer.Axis{Scale: answer.TimeScale}, low: date(2019, 6, 1), high: date(2022, 6, 1)},
		"Dec 2022|Jan 2023|Feb 2023": {Axis: answer.Axis{Scale: answer.TimeScale}, low: date(2022, 11, 20), high: date(2023, 2, 10)},
	} {
		if got := strings.Join(slicex.Map(s.ticks(5), func(t tick) string { return t.label }), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDegenerateChartsAreStillDrawn(t *testing.T) {
	far := line([]answer.Number{1.7e12}, []answer.Number{0})
	far.X.Scale, far.Colour = answer.TimeScale, &answer.ColourBar{}
	far.Annotations = []intent.Annotation{{Text: "far", X: new(1e300), Y: new(-1e300)}, {Text: "nowhere"}}
	for _, chart := range []answer.Chart{{}, line([]answer.Number{answer.Number(math.NaN())}, nil), far} {
		if _, elements := words(t, chart); !slices.Contains(elements, "path") {
			t.Errorf("%+v has no axes", chart)
		}
		pixels(t, Size{240, 240}, chart)
	}
}
