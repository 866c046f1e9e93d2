// Package knowledge is the documents that explanations and API requests draw on: the glossary, the manual and what
// users add. It cuts them into passages, and finds those by their words and by their meaning.
package knowledge

import (
	"context"
	"encoding/json"
	"io/fs"
	"strings"
	"time"

	"floatchat/docs"
	"floatchat/internal/glossary"
)

// The collections that come with FloatChat, and the one for documents that name none.
const (
	Glossary          = "glossary"
	Manual            = "manual"
	DefaultCollection = "documents"
)

// Document is one text or spec. Its JSON is also its stored form, so a field is never renamed.
type Document struct {
	Collection string `json:"collection"`
	// ID is unique within the collection.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Kind is the front matter's doc_type.
	Kind     string `json:"docType"`
	Dataset  string `json:"dataset"`
	Language string `json:"language"`
	Issuer   string `json:"issuer"`
	URL      string `json:"url"`
	// File is the name that it was ingested under.
	File string `json:"file"`
	// About is what the front matter says of it: its purpose, description, tags and common questions.
	About []string `json:"about"`
	// FrontMatter is all of it, as a JSON object.
	FrontMatter json.RawMessage `json:"frontMatter,omitempty"`
	// Content is Markdown, and Spec a whole OpenAPI document in JSON. Either may be empty.
	Content   string    `json:"content"`
	Spec      string    `json:"spec"`
	UpdatedAt time.Time `json:"updatedAt,omitzero"`
}

// Key names a document.
type Key struct{ Collection, ID string }

// Key returns the document's.
func (d *Document) Key() Key { return Key{d.Collection, d.ID} }

// BuiltIn reports whether it comes with FloatChat.
func (d *Document) BuiltIn() bool { return isBuiltIn(d.Collection) }

func isBuiltIn(collection string) bool { return collection == Glossary || collection == Manual }

func (d *Document) size() int { return len(d.Content) + len(d.Spec) + len(d.FrontMatter) }

// Store keeps users' documents, and the vectors of texts under their model's name and the text's digest.
type Store interface {
	Documents(ctx context.Context) ([]*Document, error)
	// ChangeDocuments removes some and adds or replaces others, all or none.
	ChangeDocuments(ctx context.Context, remove []Key, put []*Document) error
	// DocumentsRevision rises with each change, by any process.
	DocumentsRevision(ctx context.Context) (int, error)
	TextDigests(ctx context.Context, model string) (map[string]bool, error)
	// NearTexts returns the cosines of the texts nearest to a vector, and of some others, by their digests. With no index it returns nil.
	NearTexts(ctx context.Context, model string, asked []float32, also []string) (map[string]float64, error)
	TextVectors(ctx context.Context, model string) (map[string][]float32, error)
	// ChangeTextVectors drops the digests' vectors of every model, and adds or replaces others.
	ChangeTextVectors(ctx context.Context, drop []string, model string, put map[string][]float32) error
}

func builtInDocuments() (documents []*Document) {
	for _, entry := range glossary.Entries() {
		documents = append(documents, &Document{Collection: Glossary, ID: entry.ID, Title: entry.Title, Kind: "term", Language: "en", Issuer: entry.Source, Content: entry.Text})
	}
	names, _ := fs.Glob(docs.Pages, "*.md") // Neither can fail on embedded files.
	for _, name := range names {
		text, _ := docs.Pages.ReadFile(name)
		documents = append(documents, &Document{
			Collection: Manual, ID: strings.TrimSuffix(name, ".md"), Title: firstHeading(string(text)), Kind: "manual",
			Language: "en", Issuer: "FloatChat's manual", File: "docs/" + name, Content: string(text),
		})
	}
	return documents
}
