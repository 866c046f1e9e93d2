package resolvers

import (
	"context"

	"floatchat/graph/model"
)

func (m mutation) RemoveGrids(ctx context.Context, names []string) (*model.RemoveGridsPayload, error) {
	removed, err := pointers(m.Inventory.RemoveGrids(ctx, names))
	refusals, err := userErrors(ctx, err)
	return &model.RemoveGridsPayload{Removed: removed, UserErrors: refusals}, err
}
