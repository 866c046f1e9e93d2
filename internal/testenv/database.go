package testenv

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// DatabaseServer returns the URL in FLOATCHAT_TEST_DATABASE. While it is set, tests keep their stores in that server.
func DatabaseServer() string { return os.Getenv("FLOATCHAT_TEST_DATABASE") }

// Database returns the URL of an empty database: in the DatabaseServer, or else in one that is started for the test.
func Database(tb testing.TB) string {
	tb.Helper()
	if server := DatabaseServer(); server != "" {
		return NewDatabase(tb, server)
	}
	return Postgres(tb).URL
}

// NewDatabase makes an empty database beside the one at a URL, and returns its own. It is dropped when the test ends.
func NewDatabase(tb testing.TB, server string) string {
	tb.Helper()
	address, err := url.Parse(server)
	if err != nil {
		tb.Fatal(err)
	}
	// Installing PostGIS takes a second, and copying a database that has it far less.
	const template = "floatchat_test_template"
	name := "floatchat_test_" + strings.ToLower(rand.Text())
	conn := Connect(tb, server)
	defer conn.Close(context.Background())
	var ready bool
	if _, err = conn.Exec(tb.Context(), "SELECT pg_advisory_lock(1)"); err == nil {
		err = conn.QueryRow(tb.Context(), "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", template).Scan(&ready)
	}
	if err == nil && !ready {
		if _, err = conn.Exec(tb.Context(), "CREATE DATABASE "+template); err == nil {
			address.Path = template
			own := Connect(tb, address.String())
			_, err = own.Exec(tb.Context(), "CREATE EXTENSION postgis")
			_ = own.Close(tb.Context())
		}
	}
	if err == nil {
		_, err = conn.Exec(tb.Context(), "CREATE DATABASE "+name+" TEMPLATE "+template)
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if conn, err := pgx.Connect(context.Background(), server); err == nil {
			_, _ = conn.Exec(context.Background(), "DROP DATABASE "+name+" WITH (FORCE)")
			_ = conn.Close(context.Background())
		}
	})
	address.Path = name
	return address.String()
}

// Connect returns a connection to the database at a URL, which is closed when the test ends.
func Connect(tb testing.TB, database string) *pgx.Conn {
	tb.Helper()
	conn, err := pgx.Connect(tb.Context(), database)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}
