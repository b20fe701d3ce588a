package store_test

import (
	"os"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestEntriesFromBeforeProgressWasKeptAreItsFirstSteps(t *testing.T) {
	t.Parallel()
	const lastWithoutSteps = 5
	dir := t.TempDir()
	raw := st.Beside(t, dir)
	earlier, err := goose.NewProvider(goose.DialectSQLite3, raw.SQL, os.DirFS("migrations"))
	st.Must(t, err)
	_, err = earlier.UpTo(t.Context(), lastWithoutSteps)
	st.Must(t, err)
	raw.Exec("INSERT INTO players (id, name) VALUES ('ann', 'Ann'), ('bob', 'Bob')")
	raw.Exec(`INSERT INTO bests (board, player, merit, round, played_at)
		VALUES ('sprint', 'ann', -3600, 'a', 1000), ('ultra', 'ann', 9000, 'b', 2000), ('sprint', 'bob', -4000, 'c', 3000)`)

	p, err := opened(t)(store.OpenFolder(t.Context(), dir)).Progress(t.Context(), "ann")
	st.Must(t, err)
	steps := map[string][][2]int{}
	for _, series := range p.Series {
		steps[series.Board] = st.Each(series.Steps, func(s proto.Step) [2]int { return [2]int{s.Value, int(s.PlayedAt.UnixMilli())} })
	}
	st.Same(t, "Ann's values and times", steps, map[string][][2]int{"sprint": {{3600, 1000}}, "ultra": {{9000, 2000}}})
}
