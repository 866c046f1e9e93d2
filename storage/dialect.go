package storage

// dialect is all that differs between engines in the SQL of a question.
// The compiler otherwise keeps to what they share: no integer division, no aliases in GROUP BY, no "::".
type dialect interface {
	name() string
	// median is exact.
	median(value string) string
	// atGreatest aggregates to the value in the row with the greatest rank.
	atGreatest(value, rank string) string
	// among tests whether a column is in the list bound to a parameter.
	among(column, parameter string) string
}

type duckDB struct{}

func (duckDB) name() string { return "DuckDB" }

func (duckDB) median(value string) string { return "median(" + value + ")" }

func (duckDB) atGreatest(value, rank string) string { return "arg_max(" + value + ", " + rank + ")" }

// A join on the unnested list is ten times faster than a long IN list.
func (duckDB) among(column, parameter string) string {
	return column + " IN (SELECT unnest(" + parameter + "))"
}
