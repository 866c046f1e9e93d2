package sheet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Numbers reads the numbers of one table. A lone point or comma is a decimal mark. A table that uses both so is
// refused, since one of them then marks thousands, and 1,234 cannot be told from 1.234.
type Numbers struct {
	// point and comma are the first number that used each.
	point, comma string
}

var (
	errNotNumber = errors.New("is not a number")

	numberSigns = strings.NewReplacer("−", "-", "\u00a0", " ", "\u202f", " ", "’", "'")
	manyPoints  = regexp.MustCompile(`^[+-]?\d+(\.\d+){2,}$`)
	// grouped is a number whose marks of thousands cannot be decimal ones.
	grouped = regexp.MustCompile(`^[+-]?\d{1,3}(?:(?:(,)\d{3})+\.\d*|(?:(\.)\d{3})+,\d*|(?:(,)\d{3}){2,}|(?:([ '])\d{3})+(?:[.,]\d*)?)$`)
)

// Blank reports whether a cell says that it has no value.
func Blank(text string) bool {
	switch text {
	case "", "NaN", "nan", "NAN", "Nan", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaT", "null", "NULL", "None", "-", "--":
		return true
	}
	return false
}

// Parse returns NaN for a blank. Its error completes a sentence about the text.
func (n *Numbers) Parse(text string) (float64, error) {
	if Blank(text) {
		return math.NaN(), nil
	}
	plain := text
	number, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		plain = numberSigns.Replace(plain)
		if len(plain) > len("1,234") || strings.ContainsAny(plain, " '") {
			if marks := grouped.FindStringSubmatch(plain); marks != nil {
				plain = strings.ReplaceAll(plain, strings.Join(marks[1:], ""), "")
			}
		}
		number, err = strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64)
	}
	if err != nil && manyPoints.MatchString(plain) { // It may be 3.557324 that a spreadsheet took for 3557324.
		return 0, errors.New("has several points: save the table with no marks of thousands")
	} else if err != nil || math.IsInf(number, 0) || strings.ContainsAny(plain, "xX_") {
		return 0, errNotNumber
	}
	if n.point == "" && strings.Contains(plain, ".") {
		n.point = text
	}
	if n.comma == "" && strings.Contains(plain, ",") {
		n.comma = text
	}
	if n.point != "" && n.comma != "" {
		return 0, fmt.Errorf("is ambiguous, as the table has both %.20s and %.20s: save it with one decimal mark and no mark of thousands", n.point, n.comma)
	}
	return number, nil
}

// Rounded reports whether a whole number in scientific notation, such as 1.90E+06, stops short of its last digit.
func Rounded(text string) bool {
	mantissa, exponent, scientific := strings.Cut(strings.ToUpper(text), "E")
	power, _ := strconv.Atoi(exponent)
	_, decimals, _ := strings.Cut(strings.Replace(mantissa, ",", ".", 1), ".")
	return scientific && len(decimals) < power
}
