package mcp

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"floatchat/internal/catalog"
	"floatchat/internal/glossary"
)

const (
	catalogURI  = "floatchat://catalog"
	glossaryURI = "floatchat://glossary"
	markdown    = "text/markdown"
)

func addResources(s *sdk.Server) {
	s.AddResource(&sdk.Resource{URI: catalogURI, Name: "catalog", Title: "Variables", MIMEType: markdown,
		Description: "Every variable that can be asked for, with its unit, its other names and how it is computed."}, reading(catalogText))
	s.AddResource(&sdk.Resource{URI: glossaryURI, Name: "glossary", Title: "Glossary", MIMEType: markdown,
		Description: "The terms of Argo, its quality control and FloatChat's methods, each with its source."}, reading(glossaryText))
	s.AddResourceTemplate(&sdk.ResourceTemplate{URITemplate: glossaryURI + "/{id}", Name: "term", Title: "A term of the glossary", MIMEType: markdown,
		Description: "One entry, by the ID that the glossary gives after its title."}, reading(glossaryText))
}

// reading serves a text, which is empty when the URI has none.
func reading(textAt func(uri string) string) sdk.ResourceHandler {
	return func(_ context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
		uri := request.Params.URI
		text := textAt(uri)
		if text == "" {
			return nil, sdk.ResourceNotFoundError(uri)
		}
		return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: uri, MIMEType: markdown, Text: text}}}, nil
	}
}

func catalogText(string) string {
	var text strings.Builder
	for _, e := range catalog.Entries() {
		fmt.Fprintf(&text, "## %s\n\n%s\n\n", e.Variable, e.Definition)
		if e.Unit != "" {
			fmt.Fprintf(&text, "Unit: %s. ", e.Unit)
		}
		fmt.Fprintf(&text, "Names: %s.\n\n", strings.Join(append([]string{e.Label}, e.Synonyms...), ", "))
	}
	return text.String()
}

func glossaryText(uri string) string {
	var text strings.Builder
	for _, e := range glossary.Entries() {
		if uri == glossaryURI || uri == glossaryURI+"/"+e.ID {
			fmt.Fprintf(&text, "## %s (%s)\n\n%s\n\nSource: %s\n\n", e.Title, e.ID, strings.TrimSpace(e.Text), e.Source)
		}
	}
	return text.String()
}
