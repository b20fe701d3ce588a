package room

import "github.com/rowfall/rowfall/proto"

const (
	// A state that goes to everybody costs a tick for each this many bytes, and at most a second.
	bytesPerTick = 64 << 10
	// A gallery keeps each state for as long as its delay, so it counts as this many viewers.
	galleryViewers = 64
	// Storing a line of a match's score counts as sending this many bytes.
	contenderBytes = 20 << 10
	// The host may run this far ahead of the budget.
	maxDebt = 10 * second
)

// A budget keeps one member from making a large room send, or keep, far more
// than they sent. In a small room nothing costs a tick.
type budget struct {
	paidAt int // the clock by which all that was sent is paid for
}

func (b *budget) spend(clock, bytes int) {
	b.paidAt = max(b.paidAt, clock) + min(bytes/bytesPerTick, second)
}

// chargeState counts the state that was just sent.
func (r *Room) chargeState() {
	viewers := len(r.people.byConn)
	for _, m := range r.people.delegates {
		viewers += m.heads()
	}
	if r.cast.Delayed() {
		viewers += galleryViewers
	}
	r.news.budget.spend(r.clock, viewers*r.cast.StateSize())
}

// checkBudget is for the host's commands, many of which cannot wait to be gathered.
func (r *Room) checkBudget() error {
	if r.news.budget.paidAt-r.clock > maxDebt {
		return proto.Refuse(proto.CodeRateLimited, "too_many_changes", "That is too many changes for a room of this size. Wait a second.")
	}
	return nil
}
