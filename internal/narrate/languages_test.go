package narrate

import (
	"math"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
	"floatchat/internal/stats"
)

var (
	firstTaken = time.Date(2023, time.March, 2, 0, 0, 0, 0, time.UTC)
	lastTaken  = time.Date(2023, time.June, 9, 0, 0, 0, 0, time.UTC)
)

func rowOf(branch int, number float64, keys ...query.Key) operator.Row {
	value := operator.Value{Number: number, Stats: query.Stats{Count: 20, StdDev: 0.5}, Trend: stats.Trend{Low: -0.01, High: 0.05}}
	return operator.Row{Branch: branch, Group: query.Group{Keys: keys, Profiles: 20}, Values: []operator.Value{value}}
}

func TestAnswersInEachLanguage(t *testing.T) {
	const in2023 = `"periods": {"start": "2023-01-01", "end": "2024-01-01"}`
	for _, test := range []struct {
		name, fields string
		rows         []operator.Row
		findings     operator.Findings
		// want has the text, and the headline's label after it, in English, both Chinese scripts and Hindi.
		want [4]string
	}{
		{
			name:   "a mean",
			fields: `"subject": "MEASUREMENTS", "variables": "MIXED_LAYER_DEPTH", "statistic": "MEAN", "places": {"region": "Bay of Bengal"}, ` + in2023,
			rows:   []operator.Row{rowOf(0, 32.2)},
			want: [4]string{
				"The mean mixed layer depth in the Bay of Bengal in 2023 was 32.2 m (standard deviation 0.5). This rests on 40 profiles from 3 floats, taken from March 2023 to June 2023. [mean mixed layer depth]",
				"2023年孟加拉湾的平均混合层深度为32.2 m（标准差0.5）。该结果基于3个浮标的40条剖面，观测时间为2023年3月至2023年6月。 [平均混合层深度]",
				"2023年孟加拉灣的平均混合層深度為32.2 m（標準差0.5）。該結果基於3個浮標的40條剖面，觀測時間為2023年3月至2023年6月。 [平均混合層深度]",
				"2023 में बंगाल की खाड़ी में मिश्रित परत की औसत गहराई 32.2 m (मानक विचलन 0.5) है। यह परिणाम 3 फ़्लोट की 40 प्रोफ़ाइल पर आधारित है; माप मार्च 2023 से जून 2023 तक लिए गए। [मिश्रित परत की औसत गहराई]",
			},
		},
		{
			name:   "a maximum with no scope",
			fields: `"subject": "MEASUREMENTS", "variables": "HEAT_CONTENT", "statistic": "MAX"`,
			rows:   []operator.Row{rowOf(0, 48)},
			findings: operator.Findings{Branches: []operator.BranchFindings{{Extremes: []*operator.Extreme{{
				Row:   query.Row{ID: argo.Key{Float: "2902273", Cycle: 8}.ID(), Time: lastTaken, Point: geo.Point{Latitude: 12.5, Longitude: 68}},
				Depth: math.NaN(),
			}}}}},
			want: [4]string{
				"The highest heat content was 48.00 GJ/m², measured by float 2902273 (cycle 8) on 9 June 2023 at 12.5°N 68°E. This rests on 40 profiles from 3 floats, taken from March 2023 to June 2023. [highest heat content]",
				"热含量最大值为48.00 GJ/m²，来自2902273号浮标第8周期的剖面（2023年6月9日，12.5°N 68°E）。该结果基于3个浮标的40条剖面，观测时间为2023年3月至2023年6月。 [热含量最大值]",
				"熱含量最大值為48.00 GJ/m²，來自2902273號浮標第8週期的剖面（2023年6月9日，12.5°N 68°E）。該結果基於3個浮標的40條剖面，觀測時間為2023年3月至2023年6月。 [熱含量最大值]",
				"ऊष्मा की अधिकतम मात्रा 48.00 GJ/m² है; स्रोत: फ़्लोट 2902273 की प्रोफ़ाइल (चक्र 8, 9 जून 2023, 12.5°N 68°E)। यह परिणाम 3 फ़्लोट की 40 प्रोफ़ाइल पर आधारित है; माप मार्च 2023 से जून 2023 तक लिए गए। [ऊष्मा की अधिकतम मात्रा]",
			},
		},
		{
			name: "a comparison of labelled periods",
			fields: `"subject": "MEASUREMENTS", "variables": "SALINITY", "statistic": "MEAN", "depths": {"min": 100, "max": 100},
				"periods": [{"months": [3, 4, 5], "label": "spring"}, {"months": [6, 7], "label": "June to July"}]`,
			rows: []operator.Row{rowOf(0, 36), rowOf(1, 35.5)},
			want: [4]string{
				"The mean salinity at 100 m was 36.00 in spring and 35.50 in June to July: a difference of +0.50. This rests on 40 profiles from 3 floats, taken from March 2023 to June 2023. [difference in mean salinity]",
				"100 m深处的平均盐度：春季为36.00，6月至7月为35.50，两者之差为+0.50。该结果基于3个浮标的40条剖面，观测时间为2023年3月至2023年6月。 [平均盐度之差]",
				"100 m深處的平均鹽度：春季為36.00，6月至7月為35.50，兩者之差為+0.50。該結果基於3個浮標的40條剖面，觀測時間為2023年3月至2023年6月。 [平均鹽度之差]",
				"100 m की गहराई पर औसत लवणता वसंत ऋतु में 36.00 और जून से जुलाई में 35.50 है; दोनों का अंतर +0.50 है। यह परिणाम 3 फ़्लोट की 40 प्रोफ़ाइल पर आधारित है; माप मार्च 2023 से जून 2023 तक लिए गए। [औसत लवणता (अंतर)]",
			},
		},
		{
			name:     "a simulated trend with a warning",
			fields:   `"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "statistic": "TREND", "depths": {"min": 0, "max": 0}, "quality": "ALL"`,
			rows:     []operator.Row{rowOf(0, 0.02)},
			findings: operator.Findings{Simulated: true},
			want: [4]string{
				"From simulated data, not real measurements: The trend in temperature at the surface (with no quality control) was +0.020 °C per year (95% interval -0.010 to +0.050), which cannot be told from no change. This rests on 40 profiles from 3 floats, taken from March 2023 to June 2023. Values flagged bad or unchecked are included. [trend in temperature]",
				"以下结果来自模拟数据，并非实测：表层（未经质量控制）的温度变化趋势为+0.020 °C/年（95%置信区间为-0.010至+0.050），统计上不显著。该结果基于3个浮标的40条剖面，观测时间为2023年3月至2023年6月。结果包含被标记为坏值或未经检验的数据。 [温度变化趋势]",
				"以下結果來自模擬資料，並非實測：表層（未經品質管制）的溫度變化趨勢為+0.020 °C/年（95%信賴區間為-0.010至+0.050），統計上不顯著。該結果基於3個浮標的40條剖面，觀測時間為2023年3月至2023年6月。結果包含被標記為壞值或未經檢驗的資料。 [溫度變化趨勢]",
				"यह परिणाम सिम्युलेटेड डेटा का है, वास्तविक मापों का नहीं: सतह पर (गुणवत्ता नियंत्रण के बिना) तापमान में बदलाव की दर +0.020 °C प्रति वर्ष (95% विश्वास अंतराल -0.010 से +0.050) है, जो सांख्यिकीय रूप से सार्थक नहीं है। यह परिणाम 3 फ़्लोट की 40 प्रोफ़ाइल पर आधारित है; माप मार्च 2023 से जून 2023 तक लिए गए। इसमें खराब चिह्नित या बिना जाँचे मान भी शामिल हैं। [तापमान में बदलाव की दर]",
			},
		},
		{
			name:   "a range over oceans",
			fields: `"subject": "MEASUREMENTS", "variables": "D20", "statistic": "MEAN", "groupBy": "OCEAN"`,
			rows:   []operator.Row{rowOf(0, 120, query.Key{Text: "Indian Ocean"}), rowOf(0, 100, query.Key{Text: "Pacific Ocean"}), rowOf(0, 60, query.Key{})},
			want: [4]string{
				"The mean depth of the 20 °C isotherm ranged from 60.0 m (other seas; 20 profiles) to 120.0 m (Indian Ocean; 20 profiles). This rests on 40 profiles from 3 floats, taken from March 2023 to June 2023.",
				"平均20 °C等温线深度介于60.0 m（其他海域；20条剖面）与120.0 m（印度洋；20条剖面）之间。该结果基于3个浮标的40条剖面，观测时间为2023年3月至2023年6月。",
				"平均20 °C等溫線深度介於60.0 m（其他海域；20條剖面）與120.0 m（印度洋；20條剖面）之間。該結果基於3個浮標的40條剖面，觀測時間為2023年3月至2023年6月。",
				"20 °C समताप रेखा की औसत गहराई 60.0 m (अन्य सागर; 20 प्रोफ़ाइल) से 120.0 m (हिंद महासागर; 20 प्रोफ़ाइल) के बीच है। यह परिणाम 3 फ़्लोट की 40 प्रोफ़ाइल पर आधारित है; माप मार्च 2023 से जून 2023 तक लिए गए।",
			},
		},
		{
			name:   "a count with a condition alone",
			fields: `"subject": "PROFILES", "statistic": "COUNT", "conditions": {"variable": "OXYGEN", "operator": "LT", "value": 20}`,
			rows:   []operator.Row{{Group: query.Group{Profiles: 40}}},
			want: [4]string{
				"The loaded data has 40 profiles (where oxygen at any depth is below 20 µmol/kg), from 3 floats, taken from March 2023 to June 2023. [number of profiles]",
				"已加载的数据中，所选范围（任一深度的溶解氧低于20 µmol/kg）有40条剖面，来自3个浮标，观测时间为2023年3月至2023年6月。 [剖面数]",
				"已載入的資料中，所選範圍（任一深度的溶解氧低於20 µmol/kg）有40條剖面，來自3個浮標，觀測時間為2023年3月至2023年6月。 [剖面數]",
				"चुने गए दायरे में (जहाँ किसी भी गहराई पर घुलित ऑक्सीजन 20 µmol/kg से कम है) 3 फ़्लोट की 40 प्रोफ़ाइल का डेटा लोड है; माप मार्च 2023 से जून 2023 तक लिए गए। [प्रोफ़ाइलों की संख्या]",
			},
		},
		{
			name: "no sensor",
			fields: `"subject": "MEASUREMENTS", "variables": "NITRATE", "statistic": "MEAN", "months": [12, 1, 2],
				"places": {"label": "Goa", "near": {"latitude": 15, "longitude": 74, "radiusKm": 300}}, ` + in2023,
			findings: operator.Findings{Empty: &operator.Emptiness{Cause: operator.NoSensor, Before: query.Group{Profiles: 12}}},
			want: [4]string{
				"Of 12 profiles within 300 km of Goa in December to February in 2023, none has the sensors for nitrate.",
				"2023年（仅12月至2月）果阿周边300 km内的12条剖面中，没有一条来自可测量硝酸盐浓度的浮标。",
				"2023年（僅12月至2月）果阿周邊300 km內的12條剖面中，沒有一條來自可測量硝酸鹽濃度的浮標。",
				"2023 में (केवल दिसंबर से फ़रवरी) गोवा से 300 km के भीतर मिली 12 प्रोफ़ाइल में से किसी में भी नाइट्रेट के लिए ज़रूरी सेंसर नहीं हैं।",
			},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			in, err := intent.Decode([]byte("{" + test.fields + "}"))
			if err != nil {
				t.Fatal(err)
			}
			out := &operator.Output{Rows: test.rows, Findings: &test.findings}
			if test.findings.Empty == nil {
				out.Findings.Evidence = answer.Evidence{Profiles: 40, Floats: 3, First: &firstTaken, Last: &lastTaken}
			}
			for _, branch := range in.Branches() {
				out.Branches = append(out.Branches, operator.Branch{Intent: branch})
			}
			for i, tag := range []string{"en", "zh-Hans", "zh-Hant", "hi"} {
				a := Narrator{Voice: phrase.For(tag), Now: lastTaken, Ask: func(intent.Intent) string { return "" }}.Answer(in, out)
				got := a.Text
				if a.Headline != nil {
					got += " [" + a.Headline.Label + "]"
				}
				if got != test.want[i] {
					t.Errorf("%s:\n got %s\nwant %s", tag, got, test.want[i])
				}
			}
		})
	}
}
