package redis

import "context"

const queryBytes = 32 << 20

// Queries keeps persisted queries for a day, by their hashes. It is a graphql.Cache.
// While Redis is down it has none, and a client that is told so sends the query itself.
type Queries struct{ shelf shelf }

// Queries returns the persisted queries.
func (c *Client) Queries() Queries { return Queries{shelf{c, "query", queryBytes}} }

// Get returns the query that has a hash.
func (q Queries) Get(ctx context.Context, hash string) (query string, found bool) {
	values, _ := q.shelf.get(ctx, hash)
	return string(values[0]), values[0] != nil
}

// Add keeps a query.
func (q Queries) Add(ctx context.Context, hash, query string) {
	_ = q.shelf.put(ctx, quick, hash, []byte(query), longestLife, "")
}
