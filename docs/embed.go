// Package docs holds the manual, which the knowledge base searches.
package docs

import "embed"

// Pages are the manual's Markdown files.
//
//go:embed *.md
var Pages embed.FS
