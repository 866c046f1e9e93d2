package intent_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/ocean"
)

func reversed[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func resolvedAtRandom(count int) (all []intent.Intent) {
	random := rand.New(rand.NewPCG(7, 8))
	for len(all) < count {
		said := intenttest.Random(random, "1900001", "1900002")
		if len(all)%4 == 3 {
			said = intenttest.RandomGridded(random)
		}
		if in, _, err := intent.Resolve(said, intenttest.Now); err == nil {
			all = append(all, in)
		}
	}
	return all
}

func TestEquivalentIntentsShareAKey(t *testing.T) {
	for _, in := range resolvedAtRandom(500) {
		same := in
		same.Months, same.Flags = reversed(in.Months), reversed(in.Flags)
		if !in.GroupedBy(intent.ByFloat) && in.Subject != intent.Floats {
			same.Floats = reversed(in.Floats)
		}
		same.DataModes, same.Institutions = reversed(in.DataModes), reversed(in.Institutions)
		same.Chart, same.ChartStyle = intent.Dashboard, &intent.ChartStyle{Title: "Mine"}
		if in.Method == nil {
			same.Method = &intent.Method{MixedLayerCriterion: ocean.ByDensity, MixedLayerThreshold: new(0.03)}
		}
		if in.Exclude == nil {
			same.Exclude = &intent.Exclusions{}
		}
		if same.Places = slices.Clone(in.Places); len(in.Places) == 1 {
			same.Places[0].Label = "there"
		}
		if in.Key() != same.Key() {
			t.Fatalf("%s\n%s", in.Key(), same.Key())
		}
	}
}

// Every field is tried, so that one added later cannot be left out of the key unnoticed.
func TestEveryFieldThatCanChangeAResultChangesItsKey(t *testing.T) {
	intents, idle := resolvedAtRandom(600), []string{"Chart", "ChartStyle", "Active"}
	for field := range reflect.TypeFor[intent.Intent]().Fields() {
		changes := slices.ContainsFunc(intents, func(in intent.Intent) bool {
			without := in
			reflect.ValueOf(&without).Elem().FieldByIndex(field.Index).SetZero()
			return in.Key() != without.Key()
		})
		if changes == slices.Contains(idle, field.Name) {
			t.Errorf("%s changes the key: %v", field.Name, changes)
		}
	}
	for _, in := range intents {
		swapped := in
		swapped.Places, swapped.Depths, swapped.Variables = reversed(in.Places), reversed(in.Depths), reversed(in.Variables)
		if text, _ := json.Marshal(in); !reflect.DeepEqual(in, swapped) && in.Key() == swapped.Key() {
			t.Fatalf("the order of rows or columns is lost in %s", text)
		}
	}
}
