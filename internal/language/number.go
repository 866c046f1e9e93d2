package language

import (
	"math"
	"strconv"
	"strings"
)

type (
	// number keeps its digits as written, since "2,000" is no year and "0013857" is no amount.
	number struct {
		value  float64
		digits string
	}
	ordinal int
	// numeral is a Chinese digit or power of ten.
	numeral int
)

// whole returns the number when it is a whole one in a range.
func (n number) whole(least, most int) (int, bool) {
	if n.value != math.Trunc(n.value) || n.value < float64(least) || n.value > float64(most) || strings.Contains(n.digits, ".") {
		return 0, false
	}
	return int(n.value), true
}

// year returns the number when it is written as a year that a question might name.
func (n number) year() (int, bool) {
	year, ok := n.whole(1900, 2100)
	return year, ok && len(n.digits) == 4
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func numberTerms() []term {
	var terms []term
	for i, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		terms = append(terms, term{word, number{value: float64(i)}})
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		terms = append(terms, term{word, number{value: float64(20 + 10*i)}})
	}
	for i, word := range strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth") {
		terms = append(terms, term{word, ordinal(i + 1)})
	}
	for i, digit := range strings.Fields("零|〇 一 二|两 三 四 五 六 七 八 九 十") {
		terms = append(terms, term{digit, numeral(i)})
	}
	return append(terms, term{"百", numeral(100)}, term{"千", numeral(1000)}, term{"[a] dozen", number{value: 12}})
}

var numberRules = []rule{
	{"Chinese numerals", "<numeral> {<numeral>}", readNumerals},
	{"tens and units", "(twenty | thirty | forty | fifty | sixty | seventy | eighty | ninety) <number>", func(m *match) any {
		parts := all[number](m)
		if _, ok := parts[1].whole(1, 9); !ok || parts[1].digits != "" {
			return nil
		}
		return number{value: parts[0].value + parts[1].value}
	}},
	{"hundreds", "[a | <number>] hundred [[and] <number>]", multiple(100)},
	{"thousands", "[a | <number>] thousand [[and] <number>]", multiple(1000)},
	{"minus", "(minus | negative) <number>", func(m *match) any {
		if m.last().is("e", "w") || m.next().is("n", "s", "e", "w") { // A position that has its hemisphere takes no sign.
			return nil
		} else if holds[layers](m.last()) || holds[unit](m.last()) || len(the[number](m).digits) == 4 && holds[number](m.last()) {
			return nil
		}
		return number{value: -the[number](m).value}
	}},
	{"year in two digits", "' <number> | the (80 | 90 | 00) &s", func(m *match) any {
		if year, ok := the[number](m).whole(0, 99); ok && !holds[number](m.last()) {
			return number{float64(fullYear(year)), strconv.Itoa(fullYear(year))}
		}
		return nil
	}},
	{"ordinal in digits", "<number> (st | nd | rd | th) | 第 <number>", func(m *match) any {
		if n, ok := the[number](m).whole(1, 9999); ok {
			return ordinal(n)
		}
		return nil
	}},
}

func multiple(power float64) func(*match) any {
	return func(m *match) any {
		total := power
		if count, ok := valueOf[number](m.nodes[0]); ok {
			total *= count.value
		}
		if rest, ok := valueOf[number](m.nodes[len(m.nodes)-1]); ok {
			if rest.value >= power || rest.digits != "" {
				return nil
			}
			total += rest.value
		}
		return number{value: total}
	}
}

// readNumerals reads 三百五十 by its powers, and 二〇二三 digit by digit.
func readNumerals(m *match) any {
	total, pending, digits, positional := 0, 0, "", true
	for _, n := range all[numeral](m) {
		if n < 10 {
			pending, digits = int(n), digits+strconv.Itoa(int(n))
			continue
		}
		total, pending, positional = total+max(pending, 1)*int(n), 0, false
	}
	if positional {
		value, _ := strconv.ParseFloat(digits, 64) // They are digits.
		return number{value: value, digits: digits}
	}
	return number{value: float64(total + pending)}
}
