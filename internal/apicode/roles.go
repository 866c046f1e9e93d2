package apicode

import (
	"maps"
	"regexp"
	"strings"

	"floatchat/internal/apispec"
)

// role is the part of a place, period or depth that a parameter takes.
type role string

const (
	west, east, south, north role = "west", "east", "south", "north"
	start, end               role = "start", "end"
	top, bottom              role = "top", "bottom"
)

// roleNames match a parameter's name in lower case, without its separators. A bare latitude is a point's.
var roleNames = map[role]func() *regexp.Regexp{
	west:   lazily(`^((lon|lng|longitude)(0|min)?|min(imum)?(lon|lng|longitude|x)|xmin|west)$`),
	east:   lazily(`^((lon|lng|longitude)(1|max)|max(imum)?(lon|lng|longitude|x)|xmax|east)$`),
	south:  lazily(`^((lat|latitude)(0|min)?|min(imum)?(lat|latitude|y)|ymin|south)$`),
	north:  lazily(`^((lat|latitude)(1|max)|max(imum)?(lat|latitude|y)|ymax|north)$`),
	start:  lazily(`^((start|begin|from|min)(date|time)|(date|time)(start|from|min|0)|start|begin|from|since)$`),
	end:    lazily(`^((end|stop|to|max)(date|time)|(date|time)(end|to|max|1)|end|stop|to|until)$`),
	top:    lazily(`^((dep|depth|z)(0|min|from)|(min|start)depth)$`),
	bottom: lazily(`^((dep|depth|z)(1|max|to)|(max|end)depth)$`),
}

func roleOf(p *apispec.Parameter) role {
	name := strings.NewReplacer("_", "", "-", "", ".", "").Replace(strings.ToLower(p.Name))
	for r, pattern := range roleNames {
		// A numeric "start" is where a page starts.
		if paging := (r == start || r == end) && (p.Type == "number" || p.Type == "integer"); !paging && pattern().MatchString(name) {
			return r
		}
	}
	return ""
}

// playing returns the parameter that has a role, or nil.
func (e endpoint) playing(r role) *apispec.Parameter {
	for _, p := range e.Parameters {
		if roleOf(p) == r {
			return p
		}
	}
	return nil
}

func (e endpoint) has(roles ...role) bool {
	for _, r := range roles {
		if e.playing(r) == nil {
			return false
		}
	}
	return true
}

// request is the values of one call's parameters.
type request map[string]string

func (e endpoint) get(from request, r role) string {
	if p := e.playing(r); p != nil {
		return from[p.Name]
	}
	return ""
}

// with returns a copy that has a role's value, if the endpoint has that role.
func (e endpoint) with(from request, r role, value string) request {
	changed := maps.Clone(from)
	if p := e.playing(r); p != nil {
		changed[p.Name] = value
	}
	return changed
}
