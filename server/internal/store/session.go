package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A session runs statements until one fails, and then does nothing more, so a
// series of them needs one check of err at its end.
type session struct {
	dialect
	ctx context.Context
	db  interface {
		ExecContext(context.Context, string, ...any) (sql.Result, error)
		QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	}
	err error
}

func (s *Store) read(ctx context.Context) *session {
	return &session{dialect: s.dialect, ctx: ctx, db: s.reader}
}

// write runs f in one transaction. An error says what was being done.
func (s *Store) write(ctx context.Context, doing string, f func(*session)) error {
	if err := s.Misplaced(); err != nil {
		return fmt.Errorf("%s: %w", doing, err)
	}
	tx, err := s.writer.BeginTx(ctx, nil)
	return s.within(ctx, tx, err, doing, f)
}

// erase is write for deleting the rows of many rounds or players. Two such
// transactions would take those rows in different orders, so they take turns.
func (s *Store) erase(ctx context.Context, doing string, f func(*session)) error {
	return s.write(ctx, doing, func(q *session) {
		q.takeTurn("erasing")
		f(q)
	})
}

// readSteadily runs f against one state of the database.
func (s *Store) readSteadily(ctx context.Context, doing string, f func(*session)) error {
	tx, err := s.beginSteadily(ctx)
	return s.within(ctx, tx, err, doing, f)
}

func (s *Store) beginSteadily(ctx context.Context) (*sql.Tx, error) {
	options := &sql.TxOptions{ReadOnly: true}
	if s.Shared() {
		options.Isolation = sql.LevelRepeatableRead
	}
	return s.reader.BeginTx(ctx, options)
}

func (s *Store) within(ctx context.Context, tx *sql.Tx, began error, doing string, f func(*session)) error {
	q := &session{dialect: s.dialect, ctx: ctx, db: tx, err: began}
	if q.err == nil {
		defer tx.Rollback() //nolint:errcheck // after a commit it does nothing
		f(q)
	}
	if q.err == nil {
		q.err = tx.Commit()
	}
	return q.done(doing)
}

// done returns the session's error, if any, with what was being done.
func (q *session) done(doing string) error {
	if q.err != nil {
		return fmt.Errorf("%s: %w", doing, q.err)
	}
	return nil
}

func (q *session) fail(err error) {
	if q.err == nil {
		q.err = err
	}
}

// bind rewrites the ? placeholders for the dialect.
func (q *session) bind(query string) string {
	if !q.numbered {
		return query
	}
	var b strings.Builder
	for i, part := range strings.Split(query, "?") {
		if i > 0 {
			b.WriteString("$" + strconv.Itoa(i))
		}
		b.WriteString(part)
	}
	return b.String()
}

// exec returns how many rows the statement changed.
func (q *session) exec(query string, args ...any) (changed int64) {
	if q.err != nil {
		return 0
	}
	var result sql.Result
	if result, q.err = q.db.ExecContext(q.ctx, q.bind(query), args...); q.err == nil {
		changed, q.err = result.RowsAffected()
	}
	return changed
}

// A scanner reads the columns of one row.
type scanner func(into ...any)

// each calls row for each row of a query. It must not run statements itself.
func (q *session) each(query string, args []any, row func(scanner)) {
	if q.err != nil {
		return
	}
	rows, err := q.db.QueryContext(q.ctx, q.bind(query), args...)
	if q.err = err; err != nil {
		return
	}
	defer rows.Close()
	scan := func(into ...any) { q.fail(rows.Scan(into...)) }
	for q.err == nil && rows.Next() {
		row(scan)
	}
	q.fail(rows.Err())
}

// one reads a query's only row, and reports whether there was one.
func (q *session) one(query string, args []any, into ...any) (found bool) {
	q.each(query, args, func(scan scanner) { scan(into...); found = true })
	return found && q.err == nil
}

// need is one for a row that must exist.
func (q *session) need(query string, args []any, into ...any) {
	if !q.one(query, args, into...) {
		q.fail(ErrNotFound)
	}
}

// needFewer fails with ErrFull unless a table, or the part that a condition after it names, has fewer than most rows.
func (q *session) needFewer(most int, rows string, args ...any) {
	var n int
	if q.one("SELECT count(*) FROM "+rows, args, &n) && n >= most {
		q.fail(ErrFull)
	}
}

// takeTurn waits for every other transaction that has taken the same turn. SQLite has only one writer.
func (q *session) takeTurn(name string) {
	if q.dialect == postgres {
		q.exec("SELECT pg_advisory_xact_lock(hashtext(?))", "rowfall "+name)
	}
}

// maxArgs keeps a statement well within both databases' limits.
const maxArgs = 600

// insert adds many rows with few statements. args holds the rows one after another.
func (q *session) insert(into string, columns int, args []any) {
	q.execRows("INSERT INTO "+into+" VALUES %s", "("+placeholders(columns)+")", args)
}

// execRows runs a statement whose %s is a list of rows, as often as args need.
func (q *session) execRows(statement, row string, args []any) {
	columns := strings.Count(row, "?")
	for chunk := range slices.Chunk(args, maxArgs-maxArgs%columns) {
		q.exec(fmt.Sprintf(statement, strings.Repeat(row+",", len(chunk)/columns-1)+row), chunk...)
	}
}

func placeholders(n int) string { return strings.Repeat("?,", n-1) + "?" }

func list(args ...any) []any { return args }

// optional writes a time as an instant reads it.
func optional(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// An instant reads a column of milliseconds since 1970, in which null is the zero time.
type instant struct{ *time.Time }

func (i instant) Scan(column any) error {
	var milliseconds sql.NullInt64
	err := milliseconds.Scan(column)
	*i.Time = time.Time{}
	if milliseconds.Valid {
		*i.Time = time.UnixMilli(milliseconds.Int64).UTC()
	}
	return err
}
