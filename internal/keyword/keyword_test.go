package keyword

import (
	"strings"
	"testing"
)

func TestMeanings(t *testing.T) {
	for text, want := range map[string]string{
		"How are the Floats calibrated?": "float calibr",
		"ＭＬＤ vs. the mixed layers":       "§mixed-layer-depth vs §mixed-layer-depth",
		"El Niño":                        "§enso",
		"海洋熱浪的門檻值是什麼？":                   "§marine-heatwave 门槛 槛值",
		"海洋热浪的门槛值是什么?":                   "§marine-heatwave 门槛 槛值",
		"冰和ODB資料":                        "冰 odb 资料",
		"लवणता क्या है":                  "§salinity",
	} {
		if got := strings.Join(Terms(Meanings(text)), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTokensPointIntoTheText(t *testing.T) {
	const text = "Niño 的聖嬰現象"
	var got []string
	for _, token := range Tokens(text) {
		got = append(got, text[token.Start:token.End])
	}
	if strings.Join(got, " ") != "Niño 聖嬰 嬰現 現象" {
		t.Error(got)
	}
}
