package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"floatchat/internal/answer"
	"floatchat/internal/journal"
)

// transaction is one connection in one transaction. It serves as a browse.Snapshot, a lane of a view and an ingest.Transaction.
type transaction struct {
	conn       *sql.Conn
	dialect    dialect
	statements []answer.Statement
	// scratches names the computed tables that it has loaded.
	scratches []string
	// change gathers what its writes do to the profiles and floats.
	change journal.Change
}

// begin works on the bare connection, because the appender cannot be reached through a sql.Tx.
func (s *Store) begin(ctx context.Context) (*transaction, error) {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.ExecContext(context.WithoutCancel(ctx), "BEGIN"); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &transaction{conn: conn, dialect: s.dialect}, nil
}

func (t *transaction) end(verb string) error {
	_, err := t.conn.ExecContext(context.Background(), verb)
	return errors.Join(err, t.conn.Close())
}

// Close rolls the transaction back, which also drops its scratch tables.
func (t *transaction) Close() error { return t.end("ROLLBACK") }

func (t *transaction) Engine() string { return t.dialect.name() }

// Statements returns the SQL that has run since it was last called.
func (t *transaction) Statements() []answer.Statement {
	statements := t.statements
	t.statements = nil
	return statements
}

func (t *transaction) record(text string, args []any) {
	statement := answer.Statement{SQL: text}
	for _, arg := range args {
		switch value := arg.(type) {
		case time.Time:
			arg = value.Format(time.RFC3339)
		case []int64:
			arg = "(a list of keys)"
		}
		statement.Parameters = append(statement.Parameters, fmt.Sprint(arg))
	}
	t.statements = append(t.statements, statement)
}

func (t *transaction) exec(ctx context.Context, text string, args ...any) error {
	_, err := t.conn.ExecContext(ctx, text, args...)
	return interrupted(ctx, err)
}

// query scans each row into targets, then calls each.
func (t *transaction) query(ctx context.Context, text string, args, targets []any, each func() error) error {
	t.record(text, args)
	rows, err := t.conn.QueryContext(ctx, text, args...)
	if err != nil {
		return interrupted(ctx, err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := each(); err != nil {
			return err
		}
	}
	return interrupted(ctx, rows.Err())
}

// interrupted names the context's end as the cause of a statement that it stopped.
func interrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// appendRows bulk-loads a table. A row may be reused once the next is asked for.
func (t *transaction) appendRows(table string, rows iter.Seq[[]driver.Value]) error {
	return t.conn.Raw(func(conn any) error {
		appender, err := duckdb.NewAppenderFromConn(conn.(driver.Conn), "", table)
		if err != nil {
			return err
		}
		for row := range rows {
			if err := appender.AppendRow(row...); err != nil {
				return errors.Join(err, appender.Close())
			}
		}
		return appender.Close()
	})
}

// rowsOf adapts a slice for appendRows. row appends an item's values to an empty buffer.
func rowsOf[T any](items []T, row func(T, []driver.Value) []driver.Value) iter.Seq[[]driver.Value] {
	return func(yield func([]driver.Value) bool) {
		var buffer []driver.Value
		for _, item := range items {
			if buffer = row(item, buffer[:0]); len(buffer) > 0 && !yield(buffer) {
				return
			}
		}
	}
}

// nullIfNaN keeps NaN out of the database, where engines disagree on how it compares.
func nullIfNaN[T float32 | float64](value T) driver.Value {
	if math.IsNaN(float64(value)) {
		return nil
	}
	return value
}

func nullIfZero(t time.Time) driver.Value {
	if t.IsZero() {
		return nil
	}
	return t
}

// number scans a nullable number, with NaN for null.
type number float64

func (n *number) Scan(value any) error {
	if value, ok := value.(float64); ok {
		*n = number(value)
		return nil
	}
	var nullable sql.NullFloat64
	err := nullable.Scan(value)
	if *n = number(nullable.Float64); !nullable.Valid {
		*n = number(math.NaN())
	}
	return err
}

// instant scans a nullable timestamp, with the zero time for null.
type instant time.Time

func (i *instant) Scan(value any) error {
	var nullable sql.NullTime
	err := nullable.Scan(value)
	*i = instant(nullable.Time.UTC())
	return err
}

// letter scans one character, such as a flag or a data mode.
type letter byte

func (l *letter) Scan(value any) error {
	text, _ := value.(string)
	*l = 0
	for _, character := range text {
		*l = letter(character)
	}
	return nil
}

// letterText is the inverse of letter. It goes through a rune, so that any byte gives valid UTF-8.
func letterText[T ~byte](character T) string { return string(rune(character)) }
