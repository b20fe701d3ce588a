package room

// The tests use a room as its caller does. These are the exceptions: a day is too
// many ticks to count, and nobody outside is meant to notice a room dozing.

// Age moves the clock of a room in which nothing is going on.
func (r *Room) Age(ticks int) { r.clock += ticks }

// Wake makes the next tick do all its work.
func (r *Room) Wake() { r.workAt = 0 }
