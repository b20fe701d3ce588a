package hub

import (
	"context"
	"runtime"
	"sync"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/engine/bot"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// maxWaitingTurns may wait for a worker. A bot whose turn finds no place asks
// again with the next tick.
const maxWaitingTurns = 1024

type botTurn struct {
	room *Room
	turn *room.Turn
}

// submit is called with the room's lock held.
func (h *Hub) submit(r *Room, turn *room.Turn) {
	select {
	case h.turns <- botTurn{r, new(*turn)}:
	default:
		r.state.Plan(turn, nil)
	}
}

// think starts the workers that plan for bots. They leave a core to the ticks
// where there is one to leave, and yield between plans.
func (h *Hub) think(ctx context.Context, running *sync.WaitGroup) {
	for range max(runtime.GOMAXPROCS(0)-1, 1) {
		running.Go(func() {
			for {
				select {
				case t := <-h.turns:
					t.answer()
					runtime.Gosched()
				case <-ctx.Done():
					return
				}
			}
		})
	}
}

func (t botTurn) answer() {
	defer func() {
		if cause := recover(); cause != nil {
			t.room.do(func(*room.Output) { panic(cause) }) // it is the room's fault, and closes it
		}
	}()
	var inputs []proto.Input
	tick := t.turn.Game.Tick
	for _, move := range bot.Plan(t.turn.Game, t.turn.Level) {
		tick += move.Wait
		inputs = append(inputs, proto.Input{
			Actions: []engine.Action{move.Action}, Stamped: true, Tick: tick, Piece: t.turn.Game.Pieces,
		})
	}
	t.room.do(func(*room.Output) { t.room.state.Plan(t.turn, inputs) })
}
