package resolvers

import (
	"context"

	"floatchat/graph/model"
	"floatchat/internal/fault"
	"floatchat/internal/knowledge"
)

func (q query) Knowledge(ctx context.Context) (*knowledge.Status, error) { return q.Base.Status(ctx) }

func (q query) SearchDocuments(ctx context.Context, input knowledge.Query) (*knowledge.Results, error) {
	return q.Base.Search(ctx, input)
}

func (q query) Documents(ctx context.Context, collections []string) ([]*knowledge.Document, error) {
	return q.Base.Documents(ctx, collections)
}

func (q query) Document(ctx context.Context, collection, id string) (*knowledge.Document, error) {
	return q.Base.Document(ctx, collection, id)
}

func documentsPayload(ctx context.Context, changes []knowledge.Change, err error) (*model.DocumentsPayload, error) {
	refusals, err := userErrors(ctx, err)
	if refusals != nil {
		changes = nil
	}
	changed, err := pointers(changes, err)
	return &model.DocumentsPayload{Changes: changed, UserErrors: refusals}, err
}

func (m mutation) IngestDocuments(ctx context.Context, input knowledge.Ingestion) (*model.DocumentsPayload, error) {
	changes, err := m.Base.Ingest(ctx, input)
	return documentsPayload(ctx, changes, err)
}

func (m mutation) RemoveDocuments(ctx context.Context, collection string, ids []string) (*model.DocumentsPayload, error) {
	if ids != nil && len(ids) == 0 { // A filter that matched nothing must not empty the collection.
		return documentsPayload(ctx, nil, fault.Invalid("The list of IDs is empty. To remove the whole collection, leave it out."))
	}
	changes, err := m.Base.Remove(ctx, collection, ids)
	return documentsPayload(ctx, changes, err)
}

func (m mutation) PullModel(ctx context.Context) (*model.JobPayload, error) {
	job, err := m.Work.StartPull(ctx)
	return jobPayload(ctx, job, err)
}

func (m mutation) EmbedDocuments(ctx context.Context) (*model.JobPayload, error) {
	job, err := m.Work.StartEmbed(ctx)
	return jobPayload(ctx, job, err)
}
