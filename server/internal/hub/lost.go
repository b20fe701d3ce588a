package hub

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/room"
)

// A lossNote is a file that names the results that wait for the database.
//
// Players are told of a result after a second, stored or not. If the process then
// ends, its room comes back from before that result, and would give the same id a
// second one.
type lossNote struct {
	file string
	lost resultEpochs // what the last process left in it; never changed

	// These belong to the goroutine that flushes.
	noted   resultEpochs // what it holds now
	settled bool         // a flush has succeeded, so the next process need not hear of the lost
}

// resultEpochs gives, for the id of a round or match, its room's epoch when it ended.
type resultEpochs map[uuid.UUID]int64

func readLossNote(dir string, log *slog.Logger) lossNote {
	n := lossNote{file: filepath.Join(dir, "unwritten.json")}
	text, err := os.ReadFile(n.file)
	if err == nil {
		err = json.Unmarshal(text, &n.lost)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Warn("the list of results that the last run could not write is unreadable", "error", err)
	}
	if len(n.lost) > 0 {
		log.Error("the last run ended before the database took these results, and they are lost", "ids", len(n.lost))
	}
	n.noted = n.lost
	return n
}

// disown keeps a restored room from using the id of a lost result. A room that has
// had another owner since is left alone: it may have stored something under that id.
func (n *lossNote) disown(state *room.Room, epoch int64) (changed bool) {
	if len(n.lost) > 0 {
		state.Disown(func(id uuid.UUID) bool {
			ended, lost := n.lost[id]
			lost = lost && ended == epoch-1
			changed = changed || lost
			return lost
		}, uuid.New())
	}
	return changed
}

// update follows each flush.
func (n *lossNote) update(unwritten map[*Room]*results, flushed bool) {
	ids := resultEpochs{}
	if n.settled = n.settled || flushed; !n.settled {
		maps.Copy(ids, n.lost)
	}
	for _, u := range unwritten {
		for i := range u.rounds {
			ids[u.rounds[i].ID()] = u.epoch
		}
		for i := range u.outcomes {
			ids[u.outcomes[i].ID] = u.epoch
		}
	}
	// An error costs only the note, and the database's own is in the log.
	if !maps.Equal(ids, n.noted) && n.write(ids) == nil {
		n.noted = ids
	}
}

func (n *lossNote) write(ids resultEpochs) error {
	if len(ids) == 0 {
		return os.RemoveAll(n.file)
	}
	if err := os.MkdirAll(filepath.Dir(n.file), 0o700); err != nil { // PostgreSQL needs no folder until now
		return err
	}
	text, _ := json.Marshal(ids) // plain data
	if err := os.WriteFile(n.file+".new", text, 0o600); err != nil {
		return err
	}
	return os.Rename(n.file+".new", n.file)
}
