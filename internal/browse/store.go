package browse

import (
	"context"

	"floatchat/internal/argo"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

// Store is the storage that browsing needs.
type Store interface {
	Browse(ctx context.Context) (Snapshot, error)
}

// Snapshot adds keyed and paged reads to a query.Snapshot. Each is one statement, however many keys it is given.
// Lists come in the order of their keys, and start after the given one, where 0 is before all.
// A Profile comes without Simulated set.
type Snapshot interface {
	query.Snapshot
	// ListFloats returns the numbers of the floats that have a selected profile, or of all floats when selection is nil.
	ListFloats(ctx context.Context, selection *query.Selection, after int64, limit int) ([]string, error)
	CountFloats(ctx context.Context, selection *query.Selection) (int, error)
	ListProfiles(ctx context.Context, selection query.Selection, after argo.ID, limit int) ([]Profile, error)
	CountProfiles(ctx context.Context, selection query.Selection) (int, error)
	// LatestProfiles returns the last selected profile of each float, with only its key, time and position.
	LatestProfiles(ctx context.Context, selection query.Selection) ([]Profile, error)
	// ProfilesByID returns those that exist, located or not.
	ProfilesByID(ctx context.Context, ids []argo.ID) ([]Profile, error)
	// ListProfilesOfFloats returns up to limit profiles of each float, located or not.
	ListProfilesOfFloats(ctx context.Context, wmos []string, after argo.ID, limit int) ([]Profile, error)
	// CountProfilesOfFloats has no entry for a float that has none.
	CountProfilesOfFloats(ctx context.Context, wmos []string) (map[string]int, error)
}

// Selector resolves the regions that an Intent names. Its Selection is good for as long as the snapshot.
type Selector func(ctx context.Context, snapshot query.Snapshot, in intent.Intent) (query.Selection, error)
