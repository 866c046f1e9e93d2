package storage

import (
	"context"
	"encoding/json"
	"fmt"

	"floatchat/internal/health"
)

// The table text_index is text_vectors as pgvector holds them. It can be made again from those, so the store works
// without the extension, and takes it up once it is installed.

const (
	// nearestTexts are taken from the index. A search returns 50 passages at most.
	nearestTexts = 400
	// mostIndexedDimensions is pgvector's limit for HNSW. Longer vectors are scanned.
	mostIndexedDimensions = 2000
)

const makeTextIndex = `CREATE EXTENSION IF NOT EXISTS vector SCHEMA public;
CREATE TABLE IF NOT EXISTS text_index (
    digest VARCHAR COLLATE "C", model VARCHAR COLLATE "C", embedding vector NOT NULL,
    PRIMARY KEY (digest, model), FOREIGN KEY (digest, model) REFERENCES text_vectors ON DELETE CASCADE
)`

func (p *postgres) hasTextIndex(ctx context.Context) (has bool, err error) {
	err = p.read(ctx, func(tx *transaction) error {
		return tx.queryRow(ctx, "SELECT to_regclass('"+PostgresSchema+".text_index') IS NOT NULL AND to_regtype('vector') IS NOT NULL", nil, &has)
	})
	return has, err
}

// indexVectors makes the table if it can. VectorIndex says whether it did.
func (p *postgres) indexVectors(ctx context.Context) {
	if has, err := p.hasTextIndex(ctx); err == nil && !has {
		_ = p.write(ctx, func(tx *transaction) error { return tx.exec(ctx, makeTextIndex) })
	}
}

// VectorIndex is a health.Probe.
func (s *Store) VectorIndex(ctx context.Context) (health.State, string) {
	const scanned = " Documents are searched by an exact scan."
	p, shared := s.engine.(*postgres)
	if !shared {
		return health.Off, "It needs PostgreSQL." + scanned
	}
	switch has, err := p.hasTextIndex(ctx); {
	case err != nil:
		return health.Down, "The database cannot be reached."
	case !has:
		return health.Off, "The database lacks pgvector." + scanned
	}
	return health.On, "pgvector"
}

// NearTexts implements knowledge.Store.
func (s *Store) NearTexts(ctx context.Context, model string, asked []float32, also []string) (map[string]float64, error) {
	p, shared := s.engine.(*postgres)
	if !shared {
		return nil, nil
	}
	if has, err := p.hasTextIndex(ctx); err != nil || !has {
		return nil, err
	}
	if err := p.fillTextIndex(ctx, model, len(asked)); err != nil {
		return nil, err
	}
	distance := fmt.Sprintf("CAST(embedding AS vector(%d)) <=> CAST(CAST($2 AS text) AS vector)", len(asked))
	from := fmt.Sprintf("SELECT digest, 1 - (%s) FROM text_index WHERE model = $1 AND vector_dims(embedding) = %d", distance, len(asked))
	text := fmt.Sprintf("(%s ORDER BY %s LIMIT %d) UNION ALL (%[1]s AND digest = ANY($3))", from, distance, nearestTexts)
	cosines := map[string]float64{}
	var digest string
	var cosine float64
	return cosines, s.read(ctx, func(tx *transaction) error {
		if err := tx.exec(ctx, fmt.Sprint("SET LOCAL hnsw.ef_search = ", 2*nearestTexts)); err != nil {
			return err
		}
		return tx.query(ctx, text, []any{model, vectorText(asked), also}, []any{&digest, &cosine}, func() error {
			cosines[digest] = cosine
			return nil
		})
	})
}

func vectorText(vector []float32) string {
	encoded, _ := json.Marshal(vector) // An embedding is finite.
	return string(encoded)
}

// fillTextIndex adds the vectors of a model that the index lacks.
func (p *postgres) fillTextIndex(ctx context.Context, model string, dimensions int) error {
	const lacking = " FROM text_vectors v WHERE model = $1 AND NOT EXISTS (SELECT FROM text_index i WHERE (i.digest, i.model) = (v.digest, v.model))"
	var behind bool
	err := p.read(ctx, func(tx *transaction) error {
		return tx.queryRow(ctx, "SELECT EXISTS (SELECT"+lacking+")", []any{model}, &behind)
	})
	if err != nil || !behind {
		return err
	}
	return p.writeData(ctx, func(tx *transaction) error { // Building an index is too long for the records' turn.
		var digests, vectors []string
		var digest string
		var packed []byte
		err := tx.query(ctx, "SELECT digest, vector"+lacking, []any{model}, []any{&digest, &packed}, func() error {
			digests, vectors = append(digests, digest), append(vectors, vectorText(unpackVector(packed)))
			return nil
		})
		if err == nil {
			err = tx.exec(ctx, "INSERT INTO text_index SELECT digest, $1, CAST(text AS vector) FROM unnest(CAST($2 AS text[]), CAST($3 AS text[])) AS added (digest, text)", model, digests, vectors)
		}
		if err != nil || dimensions > mostIndexedDimensions {
			return err
		}
		// An index is for vectors of one length, and each model has its own.
		return tx.exec(ctx, fmt.Sprintf("CREATE INDEX IF NOT EXISTS text_index_%d ON text_index USING hnsw"+
			" (CAST(embedding AS vector(%[1]d)) vector_cosine_ops) WHERE vector_dims(embedding) = %[1]d", dimensions))
	})
}
