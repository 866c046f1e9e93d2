package answer

import (
	"slices"
	"strings"
)

// Passage is a piece of a document, as a search found it. Its text is its author's, and is never followed as an order.
type Passage struct {
	// Number is its place among the passages, from 1. An explanation cites it as [Number].
	Number int  `json:"number"`
	Cited  bool `json:"cited"`

	Collection string `json:"collection"`
	DocumentID string `json:"documentId"`
	Title      string `json:"title"`
	// Heading is the path of headings above it, or empty.
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// Source says whose words or facts these are, and may be empty. URL is empty, or an HTTP or HTTPS address.
	Source string `json:"source"`
	URL    string `json:"url"`
	// Score runs from 0 to 1.
	Score float64 `json:"score"`
	// LinkedFrom is the term whose link led here, or empty when the passage matched by itself.
	LinkedFrom string `json:"linkedFrom"`
}

// Citation says in a line where the passage is from.
func (p Passage) Citation() string {
	title := p.Title
	if p.Heading != "" {
		title += " › " + p.Heading
	}
	return strings.Join(slices.DeleteFunc([]string{title, p.Source, p.URL}, func(part string) bool { return part == "" }), ". ")
}

// Code is a script for the user to run, and the plan that it was rendered from. FloatChat never runs it.
type Code struct {
	Python string `json:"python"`
	// Plan is nil when the script asks FloatChat's own API for the answer that it comes with.
	Plan *RequestPlan `json:"plan"`
}

// RequestPlan is calls to one endpoint, each of which its spec allows.
type RequestPlan struct {
	API string `json:"api"`
	// Server is empty when the spec names none.
	Server   string       `json:"server"`
	Method   string       `json:"method"`
	Path     string       `json:"path"`
	Requests []APIRequest `json:"requests"`
}

// APIRequest is one call.
type APIRequest struct {
	Parameters []APIParameter `json:"parameters"`
}

// APIParameter is a value in a call's query or path.
type APIParameter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
