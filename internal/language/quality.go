package language

import (
	"floatchat/internal/argo"
	"floatchat/internal/intent"
)

type (
	quality argo.Quality
	modes   struct{ modes []intent.DataMode }
	flags   struct{ flags []int }
	// badData can be left out, let in or counted, but not asked for alone.
	badData struct{}
)

var qualityTerms = []term{
	{"(research | science | scientific | publication) (quality | grade) | (best | highest | high | top) quality | research mode | strict (qc | quality)", quality(argo.Research)},
	{"(standard | good | default) quality | quality (controlled | checked) | qc (passed | ed) | qced | passed (qc | quality control) | (good | valid | clean | reliable | trusted) $data", quality(argo.Standard)},
	{"of any quality | all quality | any quality $data | (all | any) (qualities | [qc | quality] flags | quality levels) | raw | unfiltered | (no | without | ignoring | ignore | skip | before | turn off) [any | the] ((qc | quality control) [filter+s | filtering | applied | checks | flags] | (quality | flag) (filter+s | filtering | checks | screening | flags)) | (qc | quality control) off | unscreened | warts and all | " +
		"regardless of [the] (quality | flags | qc)", quality(argo.All)},
	{"delayed [mode] | d mode | mode d | dmqc", modes{[]intent.DataMode{intent.Delayed}}},
	{"(real time | realtime) [mode] | r mode | mode r", assuming(modes{[]intent.DataMode{intent.RealTime}}, "dataModes", "Real-time data is Argo's mode R, which has had only automatic checks.")},
	{"adjusted [real time] mode | real time adjusted | adjusted real time | mode a", modes{[]intent.DataMode{intent.Adjusted}}},
	{"adjusted | calibrated", modes{[]intent.DataMode{intent.Adjusted, intent.Delayed}}},
	{"(bad | flagged | suspect | suspicious | questionable | dubious | dodgy | poor | rejected | failed | (bad | badly | qc) flagged | flagged [as] (bad | suspect) | low quality) [quality | qc] [$data | flags | points | ones | stuff]", badData{}},
	{"how (good | reliable | trustworthy | accurate | clean) | [data] quality [control | check+s] [issues | problems | assessment | breakdown | report | summary | dashboard | overview | status | statistics | stats] | " +
		"qc [report | summary | dashboard | overview | status | statistics | stats] | (can | should) (i | we) (trust | rely on) | reliability | trustworthy | reliable | any good", report(intent.QualityReport)},
	{"(qc | quality | quality control) flag+s | flag+s", report(intent.QualityReport)},
}

var qualityRules = []rule{
	{"flags", "<report> [of | = | is] [<comparator>] <number> {($and | / | -| to) <number>} !<unit> | flagged <number> {($and | /) <number>}", func(m *match) any {
		if kind, ok := find[report](m); ok && kind != report(intent.QualityReport) {
			return nil
		}
		var accepted flags
		for _, n := range all[number](m) {
			flag, ok := n.whole(0, 9)
			if !ok {
				return nil
			}
			accepted.flags = append(accepted.flags, flag)
		}
		limit, limited := find[comparator](m)
		first, last := accepted.flags[0], accepted.flags[len(accepted.flags)-1]
		switch {
		case limited && limit.operator == intent.LTE:
			first = 1
		case limited && limit.operator == intent.LT:
			first, last = 1, last-1
		case limited:
			return nil
		case !m.has("-", "to"):
			return accepted
		}
		for accepted.flags = nil; first <= last; first++ {
			accepted.flags = append(accepted.flags, first)
		}
		if accepted.flags == nil {
			return nil
		}
		return accepted
	}},
	{"bad data let in", "(including | include | incl | even | plus | keep | keeping) {the | even | any | all | also | $data | ones | those | that | are} <badData> | <badData> (included | too | back [in])", func(m *match) any {
		if holds[negation](m.last()) {
			return nil
		}
		return quality(argo.All)
	}},
	{"mode let in", "(including | include | add | allow | plus) [the] <modes> [[$data] back [in]] | <modes> [$data] (included | too | as well | back [in])", func(m *match) any {
		if m.last().is("only", "just") || holds[negation](m.last()) || m.next().is("only") {
			return nil
		}
		return unfiltered("dataModes")
	}},
}
