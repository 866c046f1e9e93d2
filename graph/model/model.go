// Package model holds the API's types that have no counterpart in a domain package.
package model

import "floatchat/internal/browse"

// Status is a server and the data that it holds.
type Status struct {
	Version string
	browse.Holdings
}
