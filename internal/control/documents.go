package control

import (
	"context"

	"floatchat/internal/knowledge"
)

// documentsRequest is a knowledge.Ingestion, with no limit on its size but the knowledge base's.
type documentsRequest struct {
	Mode       knowledge.Mode `json:"mode"`
	Collection string         `json:"collection"`
	Names      []string       `json:"names"`
	// Texts are bytes, since JSON would silently mend one that is not UTF-8.
	Texts [][]byte `json:"texts"`
}

func (b *Backend) ingestDocuments(ctx context.Context, request documentsRequest, send replier) error {
	in := knowledge.Ingestion{Mode: request.Mode, Collection: request.Collection}
	for i, name := range request.Names {
		in.Files = append(in.Files, knowledge.File{Name: name, Text: string(request.Texts[i])})
	}
	changes, err := b.Knowledge.Ingest(ctx, in)
	if err != nil {
		return err
	}
	return send(message{Documents: changes})
}

// IngestDocuments adds files to the knowledge base.
func (c Client) IngestDocuments(ctx context.Context, in knowledge.Ingestion) (changes []knowledge.Change, err error) {
	request := documentsRequest{Mode: in.Mode, Collection: in.Collection}
	for _, file := range in.Files {
		request.Names, request.Texts = append(request.Names, file.Name), append(request.Texts, []byte(file.Text))
	}
	err = persist(func() error {
		return c.call(ctx, documentsRoute, request, func(m message) error {
			changes = m.Documents
			return nil
		})
	}, func() bool { return true })
	return changes, err
}
