package takeaway

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// sqlOf returns the statements that ran, under their steps, with their values in place.
func sqlOf(a *answer.Answer) string {
	// A plan gives its values as text, and a float's model is the only text that can look like a number.
	models := slices.Concat(a.Intent.PlatformTypes, cmp.Or(a.Intent.Exclude, &intent.Exclusions{}).PlatformTypes)
	var sql strings.Builder
	engine := a.Plan.Engine
	if strings.EqualFold(engine, string(answer.TrinoEngine)) {
		engine += " where a statement says so, and else in the store"
	}
	sql.WriteString("-- As run on " + engine + ". A temporary table is filled by FloatChat, from positions or measured levels.\n")
	for _, step := range a.Plan.Steps {
		if step.Actual == nil || len(step.Actual.Statements) == 0 {
			continue
		}
		sql.WriteString("\n-- " + oneLine(step.Description) + "\n")
		for _, statement := range step.Actual.Statements {
			writeStatement(&sql, statement, models)
		}
	}
	return sql.String()
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

func writeStatement(sql *strings.Builder, statement answer.Statement, texts []string) {
	for rest, more := statement.SQL, true; more; {
		var before string
		before, rest, more = strings.Cut(rest, "$")
		sql.WriteString(before)
		after := strings.TrimLeft(rest, "0123456789")
		if number, _ := strconv.Atoi(rest[:len(rest)-len(after)]); number >= 1 && number <= len(statement.Parameters) {
			value := statement.Parameters[number-1]
			sql.WriteString(sqlLiteral(value, slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(text, value) })))
			rest = after
		} else if more {
			sql.WriteByte('$')
		}
	}
	sql.WriteString(";\n")
}

func sqlLiteral(value string, isText bool) string {
	_, notNumber := strconv.ParseFloat(value, 64)
	if !isText && (value == "true" || value == "false" || notNumber == nil && json.Valid([]byte(value))) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", "''") + "'"
}
