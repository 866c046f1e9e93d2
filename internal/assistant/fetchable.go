package assistant

import (
	"context"

	"floatchat/internal/answer"
	"floatchat/internal/datasync"
	"floatchat/internal/intent"
	"floatchat/internal/refine"
)

// Index knows of profiles that can be fetched. It uses no network.
type Index interface {
	// Missing returns nil when no index is known.
	Missing(ctx context.Context, in intent.Intent) (*datasync.Missing, error)
}

// offerToFetch tells of the profiles that an empty or thin answer lacks. Nothing here can fail the answer.
func (e *execution) offerToFetch(ctx context.Context, a *answer.Answer) {
	if e.plan.Intent.Gridded() { // It rests on no profile.
		return
	}
	thin := a.Evidence.Profiles < refine.EnoughProfiles || a.Score != nil && a.Score.Value < refine.GoodEnough
	if e.Index == nil || !thin {
		return
	}
	missing, err := e.Index.Missing(ctx, e.plan.Intent)
	if err != nil && ctx.Err() == nil {
		e.Log.Error("reading the index failed", "run", e.run.ID, "error", err)
	}
	if err == nil && missing != nil && missing.Profiles > 0 {
		a.Fetchable = &answer.Fetchable{Profiles: missing.Profiles, Floats: missing.Floats, IndexDate: missing.IndexDate, Selections: missing.Selections}
		e.narrator.Fetchable(a)
	}
}
