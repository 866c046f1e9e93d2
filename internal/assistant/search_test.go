package assistant_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/embedding/embeddingtest"
	"floatchat/internal/plan"
	"floatchat/internal/slicex"
)

// shaped is a profile to 400 dbar whose every temperature is offset from the reference's, and whose salinity is uniform.
func shaped(float, date string, longitude float64, offset, salinity float32) argotest.Profile {
	p := cycle(surface(float, date, 15, longitude, 0), 1)
	p.Pressure, p.Values = nil, map[argo.Parameter][]float32{}
	for pressure := float32(5); pressure <= 400; pressure += 5 {
		p.Pressure = append(p.Pressure, pressure)
		p.Values[argo.Temperature] = append(p.Values[argo.Temperature], 27+offset-max(0, min(pressure-40, 30))/2)
		p.Values[argo.Salinity] = append(p.Values[argo.Salinity], salinity)
	}
	return p
}

func searchDesk(t *testing.T) desk {
	return newDesk(t, shaped("1900001", "2023-03-04", 65, 0, 35), shaped("1900002", "2023-03-04", 66, 1, 35), shaped("1900003", "2022-03-04", 64, -2, 35),
		shaped("1900004", "2023-03-04", 88, 0, 33.5), shaped("1900005", "2023-03-04", 89, 3, 32), cycle(surface("1900006", "2023-03-04", 15, 65, 27), 1))
}

func cells(a *answer.Answer, column string) []any {
	at := slices.IndexFunc(a.Table.Columns, func(c answer.Column) bool { return c.Name == column })
	return slicex.Map(a.Table.Rows, func(row []any) any { return row[at] })
}

func TestProfilesAreFoundByTheirShapeAfterEveryFilter(t *testing.T) {
	t.Parallel()
	d := searchDesk(t)
	const like = " like cycle 1 of float 1900001"
	for _, strategy := range []answer.Strategy{answer.SubsetFirst, answer.FilterAfter} {
		d := d.planning(plan.Options{Strategy: strategy})
		for question, want := range map[string]string{
			"profiles" + like: "[1900002 1900003 1900004 1900005]",
			"the 1 profile most" + like + " in the Bay of Bengal":              "[1900004]",
			"the 1 profile most" + like + " in 2022":                           "[1900003]",
			"the 1 profile most" + like + " where temperature at 17 m is > 29": "[1900005]",
		} {
			if a := d.ask(question); a.Table == nil || fmt.Sprint(cells(a, "float")) != want || a.Plan.Steps[1].Strategies[0] != strategy {
				t.Errorf("%s, by %s: %s", question, strategy, a.Text)
			}
		}
	}
	// Half of the values are temperatures, and 1.5 of salinity counts as 6 °C.
	for i, difference := range cells(d.ask("profiles"+like), "shape_difference")[:3] {
		if want := []float64{1, 2, 6}[i] / math.Sqrt2; math.Abs(difference.(float64)-want) > 1e-4 {
			t.Errorf("want %g, got %v", want, difference)
		}
	}
	if text := d.ask("profiles" + like + " in the top 100 m").Text; !strings.Contains(text, "not by the variables or depths") {
		t.Errorf("a depth must not pass for what was compared: %s", text)
	}
	d.expect("mean SST of the 2 profiles most"+like, 26.5, "the 2 most like cycle 1 of float 1900001")
	for _, question := range []string{"profiles like cycle 9 of float 1900001", "profiles like cycle 1 of float 1900006"} {
		if a := d.ask(question); a.Status != answer.NoData || !strings.Contains(a.Text, "nothing to compare with") {
			t.Errorf("%s: %s", question, a.Text)
		}
	}
}

func TestASearchSeesEachIngest(t *testing.T) {
	d := searchDesk(t)
	const question = "the 1 profile most like cycle 1 of float 1900001 in the Bay of Bengal"
	d.ask(question)
	d.add(shaped("1900007", "2023-03-04", 87, 0.5, 35))
	if a := d.ask(question); cells(a, "float")[0] != "1900007" {
		t.Error(a.Text)
	}
}

func TestProfilesAreFoundByTheirTraits(t *testing.T) {
	t.Parallel()
	d := searchDesk(t)
	a := d.ask("Warm, fresh surface water over a sharp thermocline")
	if fmt.Sprint(cells(a, "float")) != "[1900005 1900004]" || !strings.HasPrefix(fmt.Sprint(cells(a, "description")[0]), "warm surface water, fresh surface water and a sharp thermocline") ||
		!slices.ContainsFunc(a.Definitions, func(d answer.Definition) bool { return strings.Contains(d.Text, "26 °C") }) {
		t.Errorf("%s\n%v\n%v", a.Text, a.Table.Rows, a.Definitions)
	}
	d.expect("how many profiles have warm surface water", 5)
	d.expect("mean SST of profiles with fresh surface water", 28.5)
	if a := d.ask("profiles with cold surface water"); a.Status != answer.NoData {
		t.Error(a.Text)
	}
	if a := d.ask(`{"subject": "PROFILES", "similar": {"description": "Fresh and warm", "count": 1}}`); a.Table == nil || fmt.Sprint(cells(a, "float")) != "[1900005]" {
		t.Error(a.Text)
	}
	if a := d.ask(`profiles described as "a balmy top"`); a.Status != answer.NeedsClarification || !strings.Contains(a.Text, "words are matched") {
		t.Error(a.Text)
	}
}

func TestADescriptionInOtherWordsIsOfferedItsNearestReadings(t *testing.T) {
	d := searchDesk(t)
	parts := d.Parts
	parts.Embeddings = embeddingtest.Holder(t)
	d.Assistant = assistant.New(parts)
	defer d.Close()
	const question = `profiles that look like "fresh water over an abrupt thermocline" in the Bay of Bengal`
	if a := d.ask(question); a.Status != answer.NeedsClarification || !strings.Contains(a.Interpretations[0].Question, "fresh surface water and a sharp thermocline") {
		t.Fatal(a.Text, a.Interpretations)
	}
	for _, pick := range []int{1, 0} { // The choice is remembered.
		if a := d.send(assistant.Request{Question: question, Pick: pick}); a.Table == nil || len(a.Table.Rows) != 2 {
			t.Error(a.Text)
		}
	}
}
