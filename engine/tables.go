package engine

import (
	"encoding/json"
	"slices"
	"sync"
)

// encodedTables holds the text for each pair of kick tables that has been asked for.
var encodedTables sync.Map

// Tables returns, as JSON, the tables that these rules read: kicks, gravity,
// attack and score. A port of the engine takes them from here, so that it has
// no copy of its own to fall out of date.
func (r *Rules) Tables() json.RawMessage {
	kicks := [2]*kickTable{r.kicks(T), r.kicks(I)}
	tables, ok := encodedTables.Load(kicks)
	if !ok {
		tables = encodeTables(kicks[0], kicks[1])
		encodedTables.Store(kicks, tables)
	}
	return slices.Clone(tables.([]byte))
}

func encodeTables(kicks, kicksI *kickTable) []byte {
	tables, err := json.Marshal(map[string]any{
		"kicks":          kicks.pairs(),
		"kicks_i":        kicksI.pairs(),
		"level_gravity":  levelGravity,
		"base_attack":    baseAttack,
		"combo_bonus":    comboBonus,
		"combo_floor":    comboFloor,
		"clear_points":   clearPoints,
		"perfect_points": perfectPoints,
	})
	if err != nil {
		panic(err) // arrays of integers always marshal
	}
	return tables
}

func (t *kickTable) pairs() (out [4][4][][2]int) {
	for from := range t {
		for to, kicks := range t[from] {
			out[from][to] = [][2]int{}
			for _, k := range kicks {
				out[from][to] = append(out[from][to], [2]int{k.X, k.Y})
			}
		}
	}
	return out
}
