package language

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookalikes gives one spelling to the signs that keyboards and word processors write in several ways.
var lookalikes = map[rune]string{
	'º': "°", '˚': "°", '’': "'", '‘': "'", '′': "'", '`': "'", '″': `"`, '“': `"`, '”': `"`,
	'–': "-", '—': "-", '−': "-", '‐': "-", '‑': "-", '≥': ">=", '≤': "<=", '、': ",", ';': ",", '；': ",", '～': "-",
	'µ': "u", 'μ': "u", 'σ': "sigma", 'θ': "theta", 'ø': "o", '\u0901': "\u0902", '\u093c': "", '\u200c': "", '\u200d': "",
}

// fold returns the text in lower case, without accents and in simplified Han,
// with the place in the original of each rune and then of the end.
func fold(text string) (runes []rune, origins []int) {
	count := 0
	for _, original := range text {
		before := len(runes)
		plain, special := lookalikes[original]
		switch {
		case special:
			runes = append(runes, []rune(plain)...)
		case original < unicode.MaxASCII:
			runes = append(runes, unicode.ToLower(original))
		case simplified[original] != 0:
			runes = append(runes, simplified[original])
		case original >= '一' && original <= '鿿', original >= 'अ' && original <= 'न', original >= 'ा' && original <= '्':
			runes = append(runes, original) // These have no other form, and normalising is slow.
		case original >= '०' && original <= '९':
			runes = append(runes, original-'०'+'0')
		default:
			for _, r := range norm.NFKD.String(string(original)) {
				if accent := r >= 0x300 && r < 0x370 || r == '\u093c'; !accent {
					runes = append(runes, unicode.ToLower(r))
				}
			}
		}
		for range len(runes) - before {
			origins = append(origins, count)
		}
		count++
	}
	return runes, append(origins, count)
}

type scanner struct {
	runes   []rune
	origins []int
	at      int
	tokens  []*node
	stopped bool
}

// tokenise splits text into words, numbers, dates written in digits, Han characters and the signs that carry meaning.
func tokenise(text string) []*node {
	s := &scanner{}
	s.runes, s.origins = fold(text)
	for s.at < len(s.runes) {
		switch r := s.runes[s.at]; {
		case s.startsNumber():
			s.scanNumber()
		case unicode.Is(unicode.Han, r):
			s.emit(1, string(r))
		case inWord(r):
			s.scanWord()
		case (r == '<' || r == '>') && s.peek(1) == '=':
			s.emit(2, string(r)+"=")
		case r == '&':
			s.emit(1, "and")
		case r == '#' && s.peek(1) == ' ' && !isDigit(s.peek(2)):
			s.emit(1, "num")
		case r == '@':
			s.emit(1, "at")
		case r == '.' && s.peek(1) == '.' && isDigit(s.peek(2)):
			s.emit(2, "-")
		case r == '-' && s.joinsRange(), strings.ContainsRune(",/°<>=+%±≠", r),
			r == '\'' && (isDigit(s.peek(-1)) && s.peek(1) != 's' || isDigit(s.peek(1))),
			r == '\'' && isDigit(s.peek(-1)) && !isDigit(s.peek(-4)), r == '"' && isDigit(s.peek(-1)) && s.follows("'", 2):
			s.emit(1, string(r))
		default:
			s.stopped = s.stopped || strings.ContainsRune(".?!:()", r)
			s.at++
		}
	}
	// "DO" among lower-case words is dissolved oxygen.
	if strings.Contains(text, "DO") && text != strings.ToUpper(text) {
		original := []rune(text)
		for _, token := range s.tokens {
			if token.word == "do" && string(original[token.start:token.end]) == "DO" {
				token.word = "doxy"
			}
		}
	}
	return s.tokens
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsMark(r) && r < 0xfe00 || unicode.IsNumber(r)) && !isDigit(r) && !unicode.Is(unicode.Han, r)
}

func (s *scanner) peek(offset int) rune {
	if i := s.at + offset; i >= 0 && i < len(s.runes) {
		return s.runes[i]
	}
	return ' '
}

func (s *scanner) follows(word string, back int) bool {
	return len(s.tokens) >= back && s.tokens[len(s.tokens)-back].word == word
}

func (s *scanner) emit(length int, word string) *node {
	token := &node{word: word, start: s.origins[s.at], end: max(s.origins[s.at+length], s.origins[s.at+length-1]+1)}
	s.tokens = append(s.tokens, token)
	token.afterStop, s.stopped = s.stopped, false
	s.at += length
	return token
}

func (s *scanner) wordAt(offset int) string {
	end := offset
	for inWord(s.peek(end)) {
		end++
	}
	if end == offset {
		return ""
	}
	return string(s.runes[s.at+offset : s.at+end])
}

var contractions = map[string]string{"s": "", "re": "are", "ve": "have", "d": "would", "m": "am", "ll": "would", "t": "not"}

func (s *scanner) scanWord() {
	word := s.wordAt(0)
	length := len([]rune(word))
	ending := ""
	if s.peek(length) == '\'' {
		ending = s.wordAt(length + 1)
	}
	meaning, contracted := contractions[ending]
	switch {
	case !contracted:
		s.emit(length, word)
	case meaning == "":
		s.emit(length+2, word)
	case ending == "t":
		s.emit(length, strings.TrimSuffix(word, "n"))
		s.emit(2, meaning)
	default:
		s.emit(length, word)
		s.emit(len(ending)+1, meaning)
	}
}

var (
	rangeOpeners = wordSet("st nd rd th n s e w m km dbar db ft c f °")
	rangeClosers = wordSet("present now today date")
)

// joinsRange tells the dash of "5S-5N" or "Jan-Mar" from the hyphen of "real-time" or "top-5".
func (s *scanner) joinsRange() bool {
	if len(s.tokens) == 0 {
		return false
	}
	last, next := s.tokens[len(s.tokens)-1], s.wordAt(1)
	afterNumber := last.value != nil
	switch {
	case s.peek(-1) == ' ' || s.peek(1) == ' ' || unicode.Is(unicode.Han, s.peek(-1)):
		return true
	case next != "":
		return (afterNumber || monthNumbers[last.word] > 0) && (monthNumbers[next] > 0 || rangeClosers[next])
	}
	return afterNumber || monthNumbers[last.word] > 0 || rangeOpeners[last.word]
}

func (s *scanner) startsNumber() bool {
	offset := 0
	if before := s.peek(-1); s.peek(0) == '-' && !isDigit(before) && !inWord(before) && !strings.ContainsRune("°年月日米度", before) {
		offset++
	}
	if s.peek(offset) == '.' && !inWord(s.peek(offset-1)) && !isDigit(s.peek(offset-1)) {
		offset++
	}
	return isDigit(s.peek(offset))
}

// A comma groups thousands only where the number could be a depth, since it also parts lists and coordinates.
var numberShape = regexp.MustCompile(`^-?(?:(?:1\d|[1-9]),\d{3}\b|\d+,000\b|\d*)(?:\.\d+)?`)

// boxShape is four angles between commas, of which none groups thousands.
var boxShape = regexp.MustCompile(`^(?:-?(?:\d|[1-9]\d|[12]\d\d|3[0-5]\d|360)(?:\.\d+)?(?:,|$)){4}$`)

// inBox reports whether the number at hand is one of a box's, looking so far each way.
func (s *scanner) inBox(reach int) bool {
	joins := func(r rune) bool { return isDigit(r) || strings.ContainsRune(",.-", r) }
	start, end := 0, 0
	for start > -reach && joins(s.peek(start-1)) {
		start--
	}
	for end < reach && joins(s.peek(end)) {
		end++
	}
	return boxShape.MatchString(strings.Trim(string(s.runes[s.at+start:s.at+end]), ",."))
}

func (s *scanner) scanNumber() {
	const longest = 40
	ahead := string(s.runes[s.at:min(s.at+longest, len(s.runes))])
	if length, value := scanDate(ahead); length > 0 {
		s.emit(length, ahead[:length]).mean(value)
		return
	}
	// A unit may follow with no space, which the shape's word boundary would refuse.
	if end := strings.IndexFunc(ahead, unicode.IsLetter); end > 0 {
		ahead = ahead[:end]
	}
	digits := numberShape.FindString(ahead)
	if first, _, grouped := strings.Cut(digits, ","); grouped && s.inBox(longest) {
		digits = first
	}
	value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64) // The shape is a number.
	length := len(digits)
	// "2902746's" is a possessive, where "1990's" is a decade.
	if s.peek(length) == '\'' && s.wordAt(length+1) == "s" && (length > 4 || length == 4 && digits[3] != '0') {
		length += 2
	}
	s.emit(length, digits).mean(number{value: value, digits: digits})
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// wordsIn returns the words of a name. Most are plain letters, and thousands are read at the first question.
func wordsIn(name string) []string {
	if lower := strings.ToLower(name); !strings.ContainsFunc(lower, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') }) {
		return strings.Fields(lower)
	}
	return wordsOf(tokenise(name))
}

func wordsOf(nodes []*node) []string {
	words := make([]string, len(nodes))
	for i, n := range nodes {
		words[i] = n.word
	}
	return words
}
