package cast

import (
	"bytes"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// Forget keeps a player's chat and name from those who come later, and reports
// whether any of their chat was kept.
func (c *Cast) Forget(id, standIn string) (spoke bool) {
	from := []byte(`"from":"` + id + `"`) // in a line's own text the quotes would be escaped
	for _, a := range [...]*audience{c.audience(true), c.audience(false)} {
		before := len(a.chat)
		a.chat = slices.DeleteFunc(a.chat, func(line []byte) bool { return bytes.Contains(line, from) })
		spoke = spoke || len(a.chat) < before
		if a.start == nil {
			continue
		}
		if i := slices.IndexFunc(a.start.Players, func(e proto.Entrant) bool { return e.ID == id }); i >= 0 {
			a.start.Players[i].Name = standIn
		}
	}
	if g := c.gallery; g != nil {
		g.held = slices.DeleteFunc(g.held, func(h heldEvent) bool {
			line, isChat := h.event.(*proto.Chat)
			return isChat && line.From == id
		})
	}
	return spoke
}
