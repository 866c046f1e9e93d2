package lake

import "time"

// Snapshot describes a copy of the located profiles in Parquet. Its JSON is its stored form.
type Snapshot struct {
	Serial int `json:"serial"`
	// Name is that of its folder, and ends those of its tables, so that no query can mix two snapshots.
	Name      string    `json:"name"`
	URL       string    `json:"url"`
	Taken     time.Time `json:"taken"`
	Simulated bool      `json:"simulated"`
	Profiles  int       `json:"profiles"`
	Bytes     int64     `json:"bytes"`
	// Rows counts each table's, and Seconds adds up the profiles' times. Trino must find the same.
	Rows    map[string]int64 `json:"rows"`
	Seconds int64            `json:"seconds"`
}

// Table returns the name in Trino of one of its tables.
func (r *Snapshot) Table(name string) string { return name + "_" + r.Name }

// When says when it was taken.
func (r *Snapshot) When() string { return r.Taken.Format("2006-01-02 15:04 UTC") }

// Description gives the data its credit, or marks it as simulated.
func (r *Snapshot) Description() string {
	if r.Simulated {
		return "SIMULATED data, made by FloatChat. No float measured it."
	}
	return "Argo float data (https://doi.org/10.17882/42182), as FloatChat held it at " + r.Taken.Format(time.RFC3339) + "."
}
