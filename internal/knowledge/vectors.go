package knowledge

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"floatchat/internal/embedding"
	"floatchat/internal/fault"
	"floatchat/internal/slicex"
)

const (
	// embeddingBatch is how many vectors are saved at once, and so the most work that a stop can lose.
	embeddingBatch = 32
	// retryAfter is how long the background leaves a model that failed.
	retryAfter = time.Minute
)

// vectors holds those of one model, by the digests of their texts.
type vectors struct {
	mu       sync.Mutex
	model    string
	embedded map[string]bool
	// byDigest is read only where the store has no index to search.
	byDigest map[string][]float32

	// turn is held by whoever is embedding.
	turn       chan struct{}
	catchingUp atomic.Bool
	background sync.WaitGroup
	open       context.Context
	stop       context.CancelFunc
}

// reread has the store asked again, since another process may have changed it.
func (v *vectors) reread() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.embedded = nil
}

// Close stops any embedding in the background.
func (b *Base) Close() {
	b.vectors.stop()
	b.vectors.background.Wait()
}

// missing returns one window for each text that has no vector of the model.
func (b *Base) missing(ctx context.Context, x *index, model embedding.Model) (windows []*window, err error) {
	v := &b.vectors
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.model != model.Name() || v.embedded == nil {
		stored, err := b.store.TextDigests(ctx, model.Name())
		if err != nil {
			return nil, err
		}
		v.model, v.embedded, v.byDigest = model.Name(), stored, nil
	}
	seen := map[string]bool{}
	for _, w := range x.windows {
		if !v.embedded[w.digest] && !seen[w.digest] {
			seen[w.digest], windows = true, append(windows, w)
		}
	}
	return windows, nil
}

// Embed gives a vector to each text that has none, and returns how many that was. It fails when there is no model.
func (b *Base) Embed(ctx context.Context, report func(done, total int)) (int, error) {
	model, err := b.models.Model()
	if err != nil {
		return 0, err
	} else if model == nil {
		return 0, fault.Invalid("%s", b.models.Status().Note)
	}
	b.vectors.reread()
	total := 0
	// The turn is given up between batches, so that a job and the background share the work and both see its progress.
	for {
		left, err := b.embedBatch(ctx, model)
		if total = max(total, left); err != nil || left == 0 {
			return total, err
		}
		report(total-max(left-embeddingBatch, 0), total)
	}
}

// embedBatch returns how many texts had no vector before it.
func (b *Base) embedBatch(ctx context.Context, model embedding.Model) (int, error) {
	v := &b.vectors
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	x, err := b.index(ctx)
	if err != nil {
		return 0, err
	}
	missing, err := b.missing(ctx, x, model)
	if err != nil || len(missing) == 0 {
		return 0, err
	}
	batch := missing[:min(len(missing), embeddingBatch)]
	made, err := model.Passages(ctx, slicex.Map(batch, func(w *window) string { return w.embedded }))
	if err != nil {
		return 0, err
	}
	byDigest := map[string][]float32{}
	for i, w := range batch {
		byDigest[w.digest] = made[i]
	}
	if err := b.store.ChangeTextVectors(ctx, nil, model.Name(), byDigest); err != nil {
		return 0, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	for digest, vector := range byDigest {
		if v.embedded != nil {
			v.embedded[digest] = true
		}
		if v.byDigest != nil {
			v.byDigest[digest] = vector
		}
	}
	return len(missing), nil
}

// catchUp embeds in the background what a search found missing, as after an upgrade that changed the manual.
func (b *Base) catchUp() {
	v := &b.vectors
	if v.open.Err() != nil || !v.catchingUp.CompareAndSwap(false, true) {
		return
	}
	v.background.Go(func() {
		defer v.catchingUp.Store(false)
		if _, err := b.Embed(v.open, func(int, int) {}); err != nil && v.open.Err() == nil {
			b.log.Warn("the documents were not embedded", "error", err)
			select {
			case <-time.After(retryAfter):
			case <-v.open.Done():
			}
		}
	})
}

// forget drops the vectors of texts that no document has any more.
func (b *Base) forget(ctx context.Context, before, after *index) error {
	gone := map[string]bool{}
	for _, w := range before.windows {
		gone[w.digest] = true
	}
	for _, w := range after.windows {
		delete(gone, w.digest)
	}
	if len(gone) == 0 {
		return nil
	}
	defer b.vectors.reread()
	return b.store.ChangeTextVectors(ctx, slices.Collect(maps.Keys(gone)), "", nil)
}

// matchMeaning gives each window's cosine with the query, or unmeasured where it has no vector.
// With no model it gives nil. The note says what is off.
func (b *Base) matchMeaning(ctx context.Context, x *index, query string, words []float64) (cosines []float64, note string, err error) {
	model, _ := b.models.Model()
	if model == nil {
		return nil, b.models.Status().Note, nil
	}
	missing, err := b.missing(ctx, x, model)
	if err != nil {
		return nil, "", err
	}
	asked, err := model.Queries(ctx, []string{query})
	if err != nil {
		return nil, "Only words were matched. " + fault.From(err).Message, ctx.Err()
	}
	if len(missing) > 0 {
		note = "Some documents are not embedded yet, and only their words were matched. To finish, run: floatchat docs embed"
		b.catchUp()
	}
	near, err := b.store.NearTexts(ctx, model.Name(), asked[0], x.bestByWords(words))
	if err != nil && ctx.Err() == nil {
		b.log.Warn("the vector index failed, so the vectors were scanned", "error", err)
	}
	if err != nil || near == nil {
		if near, err = b.scan(ctx, model, asked[0]); err != nil {
			return nil, "", err
		}
	}
	lacking := map[string]bool{}
	for _, w := range missing {
		lacking[w.digest] = true
	}
	return slicex.Map(x.windows, func(w *window) float64 {
		if lacking[w.digest] {
			return unmeasured
		}
		return max(near[w.digest], 0) // What is neither near nor well worded would not rank anyway.
	}), note, nil
}

// bestByWords returns the digests of the windows whose words may carry them, however far they are in meaning.
func (x *index) bestByWords(words []float64) []string {
	const most = 1000
	var matched []int
	for i, score := range words {
		if score > 0 {
			matched = append(matched, i)
		}
	}
	slices.SortStableFunc(matched, func(a, b int) int { return cmp.Compare(words[b], words[a]) })
	return slicex.Map(matched[:min(most, len(matched))], func(i int) string { return x.windows[i].digest })
}

// scan returns the cosine of every text.
func (b *Base) scan(ctx context.Context, model embedding.Model, asked []float32) (map[string]float64, error) {
	v := &b.vectors
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.byDigest == nil {
		stored, err := b.store.TextVectors(ctx, model.Name())
		if err != nil {
			return nil, err
		}
		v.byDigest = stored
	}
	cosines := make(map[string]float64, len(v.byDigest))
	for digest, vector := range v.byDigest {
		cosines[digest] = embedding.Cosine(asked, vector)
	}
	return cosines, nil
}

const unmeasured = -1
