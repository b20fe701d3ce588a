package rating

import (
	"math"
	"time"

	"github.com/rowfall/rowfall/server/internal/store"
)

// Shown returns a stored rating as it is put beside a name. It is 0 for a player without matches.
func Shown(stored store.Rating) (points int, provisional bool) {
	if stored.Matches == 0 {
		return 0, false
	}
	r := at(stored, time.Now())
	return int(math.Round(r.Value)), !r.Settled()
}
