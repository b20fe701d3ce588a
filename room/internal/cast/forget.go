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
	for _, a := range [...]*audience{c.audience(true), c.audience(false)} {
		before := len(a.chat)
		a.chat = slices.DeleteFunc(a.chat, func(line []byte) bool { return isFrom(line, id) })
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

// Rename changes a player's name in the round and the chat that those who come
// later are told of, and reports whether any of their chat was kept.
func (c *Cast) Rename(id, name string) (spoke bool) {
	for _, a := range [...]*audience{c.audience(true), c.audience(false)} {
		spoke = a.renameInChat(id, name) || spoke
		if a.start == nil {
			continue
		}
		if i := slices.IndexFunc(a.start.Players, func(e proto.Entrant) bool { return e.ID == id }); i >= 0 {
			a.start.Players[i].Name = name
		}
	}
	if g := c.gallery; g != nil {
		for _, h := range g.held {
			if line, isChat := h.event.(*proto.Chat); isChat && line.From == id {
				line.Name = name
			}
		}
	}
	return spoke
}

func (a *audience) renameInChat(id, name string) (spoke bool) {
	for i, kept := range a.chat {
		var line proto.Chat
		if isFrom(kept, id) && json.Unmarshal(kept, &line) == nil {
			line.Name = name
			a.chat[i], spoke = proto.Encode(&line), true
		}
	}
	return spoke
}

// isFrom is not misled by a line's own text, where the quotes would be escaped.
func isFrom(line []byte, id string) bool { return bytes.Contains(line, []byte(`"from":"`+id+`"`)) }

// Lines returns the chat that is kept for those who come later.
func (c *Cast) Lines(live bool) []proto.Chat {
	kept := c.audience(live).chat
	lines := make([]proto.Chat, len(kept))
	for i, line := range kept {
		_ = json.Unmarshal(line, &lines[i]) // it was encoded here
	}
	return lines
}
