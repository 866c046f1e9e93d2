package language

import (
	"slices"
	"strings"

	"floatchat/internal/glossary"
)

// topic holds the IDs of the glossary's entries that a question asks about.
type topic []string

const (
	help      = glossary.Help
	aboutArgo = "argo"
)

func (t topic) is(id string) bool { return len(t) == 1 && t[0] == id }

func (t topic) with(other topic) topic {
	if slices.Equal(t, other) {
		return t
	}
	return slices.Concat(t, other)
}

// englishOnly opens an explanation that has no translation.
var englishOnly = map[string]string{simplifiedChinese: "以下说明只有英文版：", traditionalChinese: "以下說明只有英文版：", hindi: "यह व्याख्या केवल अंग्रेज़ी में है: "}

func (t topic) in(language string) string {
	var texts []string
	for _, id := range t {
		entry := glossary.Find(id)
		text, translated := entry.Translations[language]
		if !translated {
			text = englishOnly[language] + entry.Text
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}

func (t topic) try() (questions []string) {
	for _, id := range t {
		questions = append(questions, glossary.Find(id).Try...)
	}
	return questions
}

const aFloat = "[a | an | the | these | each] [argo] (float+s | buoy+s)"

// commonQuestions are about Argo itself, and name no term.
var commonQuestions = []struct {
	asked func() *pattern
	topic topic
}{
	{lazily("START " + courtesy + " ([more | something] about [the] argo [floats | program | programme] | how (deep | often | frequently) (do | does | can) " + aFloat +
		" [usually | normally | typically] (go | dive | sink | surface | report | come up | profile | (send | transmit) [their | its] data) | " +
		"what [exactly] (do | does | can) " + aFloat + " [actually] (do | measure | record | look like) | who or what is argo | how often is [the] data updated | " +
		"how (do | does) " + aFloat + " (know where (they are | it is) | send [their | the] data (back | home)) | how (do | does) " + aFloat + " ((move | go) [up and down] | sink [and (rise | come [back] up | surface)] | float | (change | control) (depth | [their] buoyancy) | dive | (send | transmit | collect) [their | its] data)) " + manner), topic{aboutArgo}},
	{lazily("START " + courtesy + " (how long (do | does) " + aFloat + " [usually | typically] (last | live | work) | what happens (when | to) " + aFloat + " [when (it | they)] die+s) " + manner), topic{"float-life"}},
	{lazily("START " + courtesy + " how (do | should | can) i (cite | credit | acknowledge) (the data | this [data] | argo [data]) " + manner), topic{"citing-argo"}},
	{lazily("START " + courtesy + " (where (does | do) (the | your | this | all this) (data | numbers) come from | where (is (the | your | this) data from | do you get (the | your) data [from]) | " +
		"is (the | argo | this) data (free | open | public) | what is (the | your) (data source | source of (the | your | this) data) | who (runs | operates | funds | pays for | owns) [the] argo [program | programme | floats]) " + manner), topic{"data-source"}},
}

// glossaryTerms are the wordings of each entry, apart from the variables.
var glossaryTerms = []term{
	{"floatchat | float chat | this [app | tool]", topic{help}},
	{"argo [program | programme | project | data | network] | [argo | profiling] (float+s | buoy+s)", topic{aboutArgo}},
	{"(bgc | biogeochemical) [argo] [float+s | data | parameters] | core and bgc [argo] [floats] | bgc and core [argo] [floats] | core argo", topic{"bgc-argo"}},
	{"deep argo [float+s]", topic{"deep-argo"}},
	{"[argo | vertical] profile+s | cycle+s [number]", topic{"profile"}},
	{"wmo [number | id] | (float | platform) (number | id)", topic{"wmo-number"}},
	{"[data] mode+s (are | a | d) [,] [and | or] (are | a | d) [[,] [and | or] (are | a | d)] | are [,] a [,] [and] d [data] mode+s | data mode+s | (delayed [mode] | real time | realtime | adjusted | raw) [$data | mode] [(and | vs | versus) (delayed [mode] | real time | realtime | adjusted | raw) [$data | mode]] | dmqc | [are | a | d] mode | mode (are | a | d)", topic{"data-mode"}},
	{"(qc | quality [control]) [flag+s] [0 | 1 | 2 | 3 | 4 | 5 | 8 | 9] | flag+s [0 | 1 | 2 | 3 | 4 | 5 | 8 | 9] | (qc | quality) flag (values | codes | numbers) | research quality", topic{"quality-flag"}},
	{"ctd", topic{"ctd"}},
	{"dbar | decibar+s | pressure | pres | (pressure | dbar | decibars) (and | vs) (depth | metres | meters) | (depth | metres | meters) (and | vs | different from) (pressure | dbar | decibars)", topic{"pressure"}},
	{"psu | pss", topic{"psu"}},
	{"(t [/] s | ts | temperature salinity) (diagram | plot)", topic{"ts-diagram"}},
	{"hovmoller [diagram | plot]", topic{"hovmoller"}},
	{"water mass+es", topic{"water-mass"}},
	{"anomaly | anomalies | (temperature | sst) anomaly", topic{"anomaly"}},
	{"halocline", topic{"halocline"}},
	{"pycnocline | stratification", topic{"pycnocline"}},
	{"(sensor | salinity) drift | neighbour check", topic{"sensor-drift"}},
	{"[vertical | cross] section | transect", topic{"section"}},
	{"unusual profile+s | outlier+s", topic{"unusual-profile"}},
	{"(inactive | dead) float+s", topic{"inactive-float"}},
	{"upwelling", topic{"upwelling"}},
	{"oxygen minimum zone+s | omz | hypoxia | dead zone+s", topic{"oxygen-minimum-zone"}},
	{"el nino | la nina | enso", topic{"enso"}},
	{"indian ocean dipole | iod", topic{"indian-ocean-dipole"}},
	{"[marine] heatwave+s | [marine] heat wave+s", topic{"marine-heatwave"}},
	{"gdac | dac | data (centre | center)", topic{"data-centre"}},
	{"(parking | park | drift) (depth | pressure)", topic{"parking-depth"}},
	{"(ascending | descending) [(and | vs) (ascending | descending)] [profile+s]", topic{"direction"}},
	{"isotherm+s", topic{"isotherm"}},
	{"climatology", topic{"climatology"}},
	{"trajectory | trajectories | [float] track+s", topic{"trajectory"}},
	{"active float+s", topic{"active-float"}},
	{"incois | aoml | coriolis | csiro | bodc | jma", topic{"data-centre"}},
	{"apex | arvor | provor | navis", topic{"float-model"}},
	{"monsoon+s", topic{"monsoon"}},
	{"netcdf", topic{"netcdf"}},
	{"quality preset+s | standard quality", topic{"quality-preset"}},
	{"synthetic (profile+s | file+s) | sprof", topic{"synthetic-profile"}},
	{"(grey | gray) list | greylist", topic{"grey-list"}},
	{"teos [10]", topic{"teos-10"}},
	{"standard (depth+s | level+s)", topic{"standard-depth"}},
	{"interpolation | gap limit", topic{"interpolation"}},
	{"layer mean+s", topic{"layer-mean"}},
	{"balanced mean+s", topic{"balanced-mean"}},
	{"paired difference+s", topic{"paired-difference"}},
	{"[marine] heatwave (category | categories)", topic{"heatwave-category"}},
	{"thermal displacement+s", topic{"thermal-displacement"}},
	{"oisst", topic{"oisst"}},
	{"world ocean atlas | woa [23]", topic{"world-ocean-atlas"}},
}
