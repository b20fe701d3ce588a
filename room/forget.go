package room

const forgottenName = "Deleted player"

// Forget drops the name and the chat of a player who has deleted their data. If
// they are still here, they play on under another name.
func (r *Room) Forget(id string) {
	spoke := r.cast.Forget(id)
	r.cast.Rename(id, forgottenName)
	if known := r.showAs(id, forgottenName); known || spoke {
		r.greetDelegatesAfresh()
		r.changed()
	}
}
