package argo_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
)

// part returns some levels and parameters of one made-up profile, whose pressure 30 is repeated.
func part(from, to int, mode argo.Mode, parameters ...argo.Parameter) *argo.Copy {
	p := argotest.Profile{Mode: mode, Pressure: []float32{5, 10, 30, 30, 100, 500}[from:to], Values: map[argo.Parameter][]float32{}}
	for _, parameter := range parameters {
		p.Values[parameter] = []float32{29, 28, 27, 26, 20, 10}[from:to]
	}
	c := p.Copy()
	c.FromTable = true
	return c
}

func TestPartsThatAgreeJoinInAnyOrder(t *testing.T) {
	both := []argo.Parameter{argo.Temperature, argo.Salinity}
	parts := []*argo.Copy{
		part(0, 2, argo.Delayed, both...), part(1, 4, argo.Delayed, argo.Temperature), part(2, 6, argo.Delayed, argo.Salinity),
		part(4, 6, argo.Delayed, argo.Temperature), part(0, 1, argo.Delayed, argo.Salinity),
	}
	byName := cmpopts.SortSlices(func(a, b argo.Channel) bool { return a.Parameter < b.Parameter })
	random := rand.New(rand.NewPCG(7, 7))
	for range 50 {
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		whole, agreed := parts[0], true
		for i := 1; i < len(parts) && agreed; i++ {
			whole, agreed = argo.Reconcile(whole, parts[i])
		}
		if diff := cmp.Diff(part(0, 6, argo.Delayed, both...), whole, byName); diff != "" || !agreed {
			t.Fatal(agreed, diff)
		}
		if again, _ := argo.Reconcile(whole, parts[0]); again != whole {
			t.Fatal("a part that adds nothing changed the whole")
		}
	}
}

func TestOfPartsThatDisagreeTheBetterStaysWhole(t *testing.T) {
	revised, misplaced := part(0, 2, argo.Delayed, argo.Temperature), part(0, 1, argo.Delayed, argo.Temperature)
	revised.Levels.Channel(argo.Temperature).Adjusted[1], misplaced.PositionFlag = 3, '4'
	better := part(1, 4, argo.Delayed, argo.Temperature)
	for name, worse := range map[string]*argo.Copy{"mode": part(0, 6, argo.RealTime, argo.Temperature), "value": revised, "position": misplaced} {
		first, agreed := argo.Reconcile(better, worse)
		if second, _ := argo.Reconcile(worse, better); agreed || first != better || second != better {
			t.Errorf("another %s gave %+v and %+v", name, first, second)
		}
	}
}
