package plan

import (
	"context"
	"math"
	"testing"
	"time"
)

func TestAnEstimateBlendsTheModelWithHistory(t *testing.T) {
	near := untaught.after(1.15)
	if near.Correction != 1 || math.Abs(near.factor()-(0.7+0.3*1.15)) > 1e-9 {
		t.Errorf("within a fifth, only the history should move: %+v", near)
	}
	if far := untaught.after(1.25); math.Abs(far.Correction-1.25) > 1e-9 {
		t.Errorf("beyond a fifth, the model should be corrected: %+v", far)
	}
}

func TestCostsFollowTheMachineAndShrugOffAStall(t *testing.T) {
	l := untaught
	for range 20 {
		l = l.after(30)
	}
	if factor := l.factor(); factor < 30/1.2 || factor > 30*1.2 {
		t.Errorf("it settled at %g", factor)
	}
	if stalled := l.after(30_000).factor(); stalled > 2*l.factor() {
		t.Errorf("one stall took it to %g", stalled)
	}
}

func TestSlicesDoubleUntilTheDeadlineIsNear(t *testing.T) {
	soon, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	free, last, pressed := nextShare(t.Context(), 0.1, time.Hour), nextShare(t.Context(), 0.4, time.Hour), nextShare(soon, 0.1, 20*time.Minute)
	if free != 0.2 || last != 1 || pressed <= 0.11 || pressed > 0.15 {
		t.Error(free, last, pressed)
	}
}
