package language

import (
	"slices"

	"floatchat/internal/catalog"
)

// topic is a short explanation, with data questions to try.
type topic struct {
	text string
	try  []string
	// translations are by language, and may be missing.
	translations map[string]string
}

// englishOnly opens an explanation that has no translation.
var englishOnly = map[string]string{simplifiedChinese: "以下说明只有英文版：", traditionalChinese: "以下說明只有英文版：", hindi: "यह व्याख्या केवल अंग्रेज़ी में है: "}

func (t topic) in(language string) string {
	if text, ok := t.translations[language]; ok {
		return text
	}
	return englishOnly[language] + t.text
}

const argoManual = " See the Argo user's manual, doi:10.13155/29825."

var help = topic{
	text: "I answer questions about the ocean from Argo floats: temperature, salinity, oxygen, chlorophyll and more, for any sea, period and depth. " +
		"I can compare places and periods, fit trends, find and count floats, and draw profiles, maps and tracks. Each answer says how it was computed, and its table can be saved as CSV. " +
		"I read English, Chinese and Hindi.",
	try: starters[:4],
	translations: map[string]string{
		simplifiedChinese:  "我用 Argo 浮标数据回答海洋问题：任意海域、时段和深度的温度、盐度、溶解氧、叶绿素等。我可以比较海域和时段、计算趋势、查找浮标，并绘制剖面、地图和轨迹。",
		traditionalChinese: "我用 Argo 浮標資料回答海洋問題：任意海域、時段和深度的溫度、鹽度、溶解氧、葉綠素等。我可以比較海域和時段、計算趨勢、查找浮標，並繪製剖面、地圖和軌跡。",
		hindi:              "मैं आर्गो फ़्लोट के आँकड़ों से समुद्र के प्रश्नों का उत्तर देता हूँ: किसी भी सागर, अवधि और गहराई का तापमान, लवणता, ऑक्सीजन, क्लोरोफिल आदि। मैं तुलना कर सकता हूँ, रुझान निकाल सकता हूँ, फ़्लोट खोज सकता हूँ और नक्शे बना सकता हूँ।",
	},
}

var aboutArgo = topic{
	text: "Argo is an international array of drifting floats. A float parks near 1000 dbar, and about every 10 days it sinks to 2000 dbar and rises, " +
		"measuring temperature and salinity on the way. It sends the profile by satellite, and the data is free to all." + argoManual,
	try: []string{"How many floats are active in the Indian Ocean?"},
	translations: map[string]string{
		simplifiedChinese:  "Argo 是由漂流浮标组成的国际观测网。浮标停留在约 1000 分巴处，约每 10 天下潜到 2000 分巴再上浮，沿途测量温度和盐度，数据对所有人免费开放。",
		traditionalChinese: "Argo 是由漂流浮標組成的國際觀測網。浮標停留在約 1000 分巴處，約每 10 天下潛到 2000 分巴再上浮，沿途測量溫度和鹽度，資料對所有人免費開放。",
		hindi:              "आर्गो बहते हुए फ़्लोटों का अंतरराष्ट्रीय जाल है। फ़्लोट लगभग 1000 dbar पर ठहरता है और लगभग हर 10 दिन में 2000 dbar से ऊपर आते हुए तापमान और लवणता मापता है। आँकड़े सबके लिए निःशुल्क हैं।",
	},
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
		"how (do | does) " + aFloat + " (know where (they are | it is) | send [their | the] data (back | home)) | how (do | does) " + aFloat + " ((move | go) [up and down] | sink [and (rise | come [back] up | surface)] | float | (change | control) (depth | [their] buoyancy) | dive | (send | transmit | collect) [their | its] data)) " + manner), aboutArgo},
	{lazily("START " + courtesy + " (how long (do | does) " + aFloat + " [usually | typically] (last | live | work) | what happens (when | to) " + aFloat + " [when (it | they)] die+s) " + manner), explains(
		"A float works until its batteries run down, typically after four or five years. It then stops surfacing, and in the end sinks.", "Top 5 floats by number of profiles")},
	{lazily("START " + courtesy + " how (do | should | can) i (cite | credit | acknowledge) (the data | this [data] | argo [data]) " + manner), explains(
		"Cite the data as: Argo (2000). Argo float data and metadata from Global Data Assembly Centre (Argo GDAC). SEANOE. doi:10.17882/42182.", "What data is there?")},
	{lazily("START " + courtesy + " (where (does | do) (the | your | this | all this) (data | numbers) come from | where (is (the | your | this) data from | do you get (the | your) data [from]) | " +
		"is (the | argo | this) data (free | open | public) | what is (the | your) (data source | source of (the | your | this) data) | who (runs | operates | funds | pays for | owns) [the] argo [program | programme | floats]) " + manner), explains(
		"The data is from Argo, an international programme whose member countries launch the floats. Their data centres check each profile and publish it, free to all."+argoManual,
		"Number of floats by data centre")},
}

// with joins two explanations, in the languages that both have.
func (t topic) with(other topic) topic {
	if t.text == other.text {
		return t
	}
	both := topic{text: t.text + " " + other.text, try: slices.Concat(t.try, other.try), translations: map[string]string{}}
	for language, text := range t.translations {
		if more, ok := other.translations[language]; ok {
			both.translations[language] = text + " " + more
		}
	}
	return both
}

func explains(text string, try ...string) topic { return topic{text: text, try: try} }

var glossaryTerms = []term{
	{"floatchat | float chat | this [app | tool]", help},
	{"argo [program | programme | project | data | network] | [argo | profiling] (float+s | buoy+s)", aboutArgo},
	{"(bgc | biogeochemical) [argo] [float+s | data | parameters] | core and bgc [argo] [floats] | bgc and core [argo] [floats] | core argo", explains(
		"Core floats measure temperature, salinity and pressure. Biogeochemical (BGC) floats add some of oxygen, chlorophyll, nitrate, pH, backscatter and light.",
		"BGC floats in the Indian Ocean").also(bgcTranslations)},
	{"deep argo [float+s]", explains("Deep Argo floats profile to 4000 or 6000 dbar, where other floats turn at 2000.", "Profiles deeper than 4000 m")},
	{"[argo | vertical] profile+s | cycle+s [number]", explains(
		"A cycle is one dive and return of a float, about 10 days long. A profile is what the float measures as it rises, or sometimes as it sinks, level by level.",
		"Temperature profiles in the Arabian Sea last month").also(profileTranslations)},
	{"wmo [number | id] | (float | platform) (number | id)", explains("Each float has a number from the World Meteorological Organization: seven digits, or five for the oldest.", "Floats in the Arabian Sea")},
	{"[data] mode+s (are | a | d) [,] [and | or] (are | a | d) [[,] [and | or] (are | a | d)] | are [,] a [,] [and] d [data] mode+s | data mode+s | (delayed [mode] | real time | realtime | adjusted | raw) [$data | mode] [(and | vs | versus) (delayed [mode] | real time | realtime | adjusted | raw) [$data | mode]] | dmqc | [are | a | d] mode | mode (are | a | d)", explains(
		"Real-time data (mode R) has passed only automatic checks. Adjusted data (A) also has an automatic, interim correction. "+
			"Delayed-mode data (D) has been checked by an expert, usually about a year later."+argoManual, "Number of profiles by data mode").also(modeTranslations)},
	{"(qc | quality [control]) [flag+s] [0 | 1 | 2 | 3 | 4 | 5 | 8 | 9] | flag+s [0 | 1 | 2 | 3 | 4 | 5 | 8 | 9] | (qc | quality) flag (values | codes | numbers) | research quality", explains(
		"Each value has a flag: 1 good, 2 probably good, 3 probably bad, 4 bad, 5 changed, 8 estimated, 9 missing and 0 not checked. "+
			"Answers use temperature and salinity flagged 1 or 2; research quality keeps only delayed-mode values flagged 1."+argoManual, "How good is the data in the Arabian Sea?").also(flagTranslations)},
	{"ctd", explains("A CTD measures conductivity, temperature and pressure. Salinity is computed from the three, and depth from the pressure.", "T-S diagram for the Arabian Sea")},
	{"dbar | decibar+s | pressure | pres | (pressure | dbar | decibars) (and | vs) (depth | metres | meters) | (depth | metres | meters) (and | vs | different from) (pressure | dbar | decibars)", explains(
		"Floats measure pressure, in decibars. One decibar is close to a metre of seawater, but not equal: 500 m is about 504 dbar.", "Temperature at 500 dbar in the Arabian Sea").also(pressureTranslations)},
	{"psu | pss", explains("PSU stands for practical salinity units. Practical salinity has no unit, and is close to grams of salt per kilogram.", "Salinity in the Bay of Bengal").also(salinityTranslations)},
	{"(t [/] s | ts | temperature salinity) (diagram | plot)", explains("A T-S diagram plots temperature against salinity. Water of one origin falls in one part of it.", "T-S diagram for the Arabian Sea").also(diagramTranslations)},
	{"hovmoller [diagram | plot]", explains("A Hovmöller diagram shows a variable in colour, with time across and depth down.", "Depth-time plot of temperature in the Arabian Sea in 2023")},
	{"water mass+es", explains("A water mass is a body of water with one origin, known by its range of temperature and salinity.", "Which water masses are in the Arabian Sea?").also(waterMassTranslations)},
	{"anomaly | anomalies | (temperature | sst) anomaly", explains("An anomaly is a value's departure from the usual one for its place and calendar month.", "SST anomaly in the Arabian Sea in 2023").also(anomalyTranslations)},
	{"halocline", explains("A halocline is a layer in which salinity changes quickly with depth.", "Salinity with depth in the Bay of Bengal")},
	{"pycnocline | stratification", explains("The ocean is stratified: light water lies on dense water. The pycnocline is where density rises fastest with depth, and the buoyancy frequency N² is greatest.", "Stratification in the Bay of Bengal")},
	{"(sensor | salinity) drift | neighbour check", explains(
		"A conductivity cell can drift as it ages, so that its salinity grows too high or too low. Deep water hardly changes, so a float is checked there against the floats near it.",
		"Is float 2902203's salinity drifting?")},
	{"[vertical | cross] section | transect", explains("A section shows a variable in colour, with distance along a line across and depth down.", "Temperature section along the line from 10N 85E to 18N 89E")},
	{"unusual profile+s | outlier+s", explains("A profile is unusual when it lies outside what other years lead one to expect for its place and time of year.", "Unusual profiles in the Arabian Sea in 2023")},
	{"(inactive | dead) float+s", explains("A float counts as inactive when it has not reported anywhere in the last 30 days.", "Inactive floats in the Arabian Sea")},
	{"upwelling", explains("Upwelling is the rise of deeper water to the surface, which makes it cooler and richer in nutrients.", "Seasonal cycle of SST off Oman")},
	{"oxygen minimum zone+s | omz | hypoxia | dead zone+s", explains(
		"An oxygen minimum zone is a layer, usually within 200 to 1500 m, where oxygen is nearly used up. Authors differ on its limit; 20 µmol/kg is a common one for its core.",
		"Oxygen with depth in the Arabian Sea")},
	{"el nino | la nina | enso", explains("El Niño and La Niña are the warm and cool phases of the equatorial Pacific, followed by the surface temperature of the Niño 3.4 box.", "SST anomaly in the Niño 3.4 region by month")},
	{"indian ocean dipole | iod", explains("The Indian Ocean Dipole is the difference in surface-temperature anomaly between the western and the eastern tropical Indian Ocean.", "SST anomaly in the equatorial Indian Ocean by month")},
	{"marine heatwave+s | marine heat wave+s", explains("A marine heatwave is a spell of days to months in which the sea is far warmer than is usual for the season.", "SST anomaly in the Arabian Sea by month")},
	{"gdac | dac | data (centre | center)", explains("A data centre processes its floats' data and sends it to Argo's two global centres (GDACs), which publish it.", "Number of floats by data centre")},
	{"(parking | park | drift) (depth | pressure)", explains("Between profiles a float drifts at its parking depth, usually about 1000 dbar.", "Temperature at 1000 dbar in the Arabian Sea")},
	{"(ascending | descending) [(and | vs) (ascending | descending)] [profile+s]", explains(
		"A float measures its main profile as it rises (ascending). Some also measure as they sink (descending), most often in their first cycle.", "Descending profiles in the Arabian Sea")},
	{"isotherm+s", explains("An isotherm is a surface of one temperature. The depth of the 20 °C one follows the tropical thermocline.", "Depth of the 20 °C isotherm in the Bay of Bengal")},
	{"climatology", explains("A climatology is the usual value for each place and time of year, averaged over many years.", "Seasonal cycle of SST in the Arabian Sea")},
	{"trajectory | trajectories | [float] track+s", explains("A float's trajectory joins the places where it surfaced. Between them it drifts at depth, unseen.", "Floats in the Arabian Sea")},
	{"active float+s", explains("A float counts as active where it has reported in the last 30 days.", "How many floats are active in the Indian Ocean?")},
	{"incois | aoml | coriolis | csiro | bodc | jma", explains("That is one of Argo's data centres, each of which checks its own floats' profiles and sends them to the global centres.", "Number of floats by data centre")},
	{"apex | arvor | provor | navis", explains("That is a model of profiling float. All models sink and rise by changing their volume.", "Number of floats by model")},
	{"monsoon+s", explains("A monsoon is a wind that turns with the season. Here it means June to September, and the northeast monsoon November to February.", "Salinity in the Bay of Bengal during the monsoon")},
	{"netcdf", explains("NetCDF is the binary file format in which Argo publishes its profiles.", "What data is there?")},
}

// plainWords say what a thing is, before the catalog says how it is computed.
var plainWords = map[catalog.Variable]string{
	catalog.ThermoclineDepth:      "The thermocline is the layer in which temperature falls quickly, between the warm upper ocean and the cold deep. ",
	catalog.MixedLayerDepth:       "The mixed layer is the top of the ocean, which wind and cooling stir to nearly one density. ",
	catalog.BarrierLayerThickness: "A barrier layer forms where fresh surface water ends the mixed layer above the thermocline, and so holds heat near the surface. ",
	catalog.OxyclineDepth:         "The oxycline is the layer in which oxygen falls quickly, under the ventilated upper ocean. ",
	catalog.Salinity:              "Salinity is how much salt is dissolved in the water. ",
}

func variableTopic(v catalog.Variable) topic {
	entry := v.Entry()
	unit := ""
	if entry.Unit != "" {
		unit = " (" + entry.Unit + ")"
	}
	return explains(plainWords[v]+capitalised(entry.Label)+unit+": "+entry.Definition, "Mean "+entry.Label+" in the Arabian Sea").also(variableTranslations[v])
}
