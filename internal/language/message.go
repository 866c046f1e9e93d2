package language

import (
	"slices"
	"strings"
	"unicode"
)

// The languages of a question, as BCP 47 tags.
const (
	english            = "en"
	simplifiedChinese  = "zh-Hans"
	traditionalChinese = "zh-Hant"
	hindi              = "hi"
)

func languageOf(question string) string {
	language := english
	for _, r := range question {
		switch {
		case r < unicode.MaxLatin1:
		case simplified[r] != 0:
			return traditionalChinese
		case unicode.Is(unicode.Devanagari, r):
			return hindi
		case unicode.Is(unicode.Han, r):
			language = simplifiedChinese
		}
	}
	return language
}

// phrasebook is what the parser says in one language.
type phrasebook struct {
	// unknown takes the words at fault.
	unknown, vague, outOfScope, future string
}

var phrasebooks = map[string]phrasebook{
	simplifiedChinese: {
		"我无法确定%s的意思。请换一种说法，或选择下面的一种理解。", "这个问题还不够明确。请说明变量、地点或时间，或选择下面的一个问题。",
		"Argo 浮标的数据无法回答这个问题。浮标测量的是海水的温度、盐度和部分生物地球化学变量。", "Argo 浮标只记录已经发生的情况，FloatChat 不做预报。",
	},
	traditionalChinese: {
		"我無法確定%s的意思。請換一種說法，或選擇下面的一種理解。", "這個問題還不夠明確。請說明變數、地點或時間，或選擇下面的一個問題。",
		"Argo 浮標的資料無法回答這個問題。浮標測量的是海水的溫度、鹽度和部分生物地球化學變數。", "Argo 浮標只記錄已經發生的情況，FloatChat 不做預報。",
	},
	hindi: {
		"%s का अर्थ स्पष्ट नहीं है। कृपया दूसरे शब्दों में पूछें, या नीचे से कोई विकल्प चुनें।", "प्रश्न स्पष्ट नहीं है। कृपया चर, स्थान या समय बताएँ, या नीचे से कोई प्रश्न चुनें।",
		"आर्गो फ़्लोट के आँकड़ों से इसका उत्तर नहीं मिलता। फ़्लोट समुद्र का तापमान, लवणता और कुछ जैव-भू-रासायनिक चर मापते हैं।", "आर्गो फ़्लोट केवल बीती स्थिति दर्ज करते हैं; FloatChat पूर्वानुमान नहीं करता।",
	},
}

func refusalMessage(language string, refusal beyond) string {
	book, translated := phrasebooks[language]
	switch {
	case !translated:
		return refusal.reason
	case refusal == theFuture:
		return book.future
	}
	return book.outOfScope
}

// doubtMessage names the words at fault. Unknown words that stand together are named together.
func doubtMessage(language string, text []rune, doubts []doubt) string {
	const most = 5
	var unknown, faulty, reasons []string
	doubts = slices.Clone(doubts)
	for i := 0; i < len(doubts); i++ {
		d := doubts[i]
		if d.at == nil {
			continue
		}
		last := d.at
		for d.reason == "" && i+1 < len(doubts) && doubts[i+1].reason == "" && doubts[i+1].at.index == last.index+1 {
			i++
			last = doubts[i].at
		}
		quoted := "“" + string(text[d.at.start:min(last.end, d.at.start+60)]) + "”"
		if faulty = union(faulty, quoted); d.reason == "" {
			unknown = union(unknown, quoted)
		} else {
			reasons = union(reasons, quoted+": "+d.reason)
		}
	}
	if book, translated := phrasebooks[language]; translated && len(faulty) > 0 {
		return strings.Replace(book.unknown, "%s", strings.Join(faulty[:min(len(faulty), most)], ", "), 1)
	} else if translated {
		return book.vague
	}
	if len(unknown) > 0 {
		// A piece often fits nothing only because its neighbour is unknown.
		reasons = slices.DeleteFunc(reasons, func(reason string) bool { return strings.HasSuffix(reason, misfit) })
		reasons = slices.Insert(reasons, 0, "I did not understand "+listOf(unknown[:min(len(unknown), most)], "and")+".")
	}
	for _, d := range doubts {
		if d.at == nil && len(faulty) == 0 {
			reasons = union(reasons, d.reason)
		}
	}
	if len(reasons) == 0 {
		return "Too much of this question had to be guessed. Check its spelling, or pick a reading."
	}
	return strings.Join(reasons[:min(len(reasons), most)], " ")
}
