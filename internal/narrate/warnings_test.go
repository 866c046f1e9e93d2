package narrate

import (
	"testing"

	"floatchat/internal/answer"
)

func TestARemedyIsOfferedOnceByTheWeightiestWarning(t *testing.T) {
	var w warnings
	w.add(answer.WarnUnevenSample, "uneven", &answer.Suggestion{Question: "the same"})
	w.add(answer.WarnOutlier, "outlier", &answer.Suggestion{Question: "the same"})
	w.add(answer.WarnRealTimeData, "real-time", &answer.Suggestion{Question: "another"})
	if got := w.ranked(); got[0].Text != "outlier" || got[0].Remedy == nil || got[1].Remedy != nil || got[2].Remedy == nil {
		t.Errorf("%+v", got)
	}
}
