package cast

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

// Forget keeps a player's chat from those who come later, and reports
// whether any of their chat was kept.
func (c *Cast) Forget(id string) (spoke bool) {
	from := []byte(`"from":"` + id + `"`) // in a line's own text the quotes would be escaped
	for _, a := range [...]*audience{c.audience(true), c.audience(false)} {
		before := len(a.chat)
		a.chat = slices.DeleteFunc(a.chat, func(line []byte) bool { return bytes.Contains(line, from) })
		spoke = spoke || len(a.chat) < before
	}
	if g := c.gallery; g != nil {
		g.held = slices.DeleteFunc(g.held, func(h heldEvent) bool {
			line, isChat := h.event.(*proto.Chat)
			return isChat && line.From == id
		})
	}
	return spoke
}

// Rename changes a player's name in the round that those who come later are told of.
func (c *Cast) Rename(id, name string) {
	for _, a := range [...]*audience{c.audience(true), c.audience(false)} {
		if a.start == nil {
			continue
		}
		if i := slices.IndexFunc(a.start.Players, func(e proto.Entrant) bool { return e.ID == id }); i >= 0 {
			a.start.Players[i].Name = name
		}
	}
}

// Lines returns the chat that is kept for those who come later.
func (c *Cast) Lines(live bool) []proto.Chat {
	kept := c.audience(live).chat
	lines := make([]proto.Chat, len(kept))
	for i, line := range kept {
		_ = json.Unmarshal(line, &lines[i]) // it was encoded here
	}
	return lines
}
