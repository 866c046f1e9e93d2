package assistant_test

import "testing"

func TestAnEmptyPeriodOffersOnlyOneThatHasTheVariable(t *testing.T) {
	d := newDesk(t, fleet()...)
	if a := d.ask("SST in the Bay of Bengal in 2005"); len(a.Suggestions) == 0 {
		t.Error("no other period is offered")
	}
	for _, offer := range d.ask("nitrate in the Bay of Bengal in 2005").Suggestions {
		t.Errorf("%q is offered, and has no data", offer.Question)
	}
}
