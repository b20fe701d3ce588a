package cast

import "github.com/rowfall/rowfall/proto"

// Saved is what a snapshot keeps of a cast.
type Saved struct {
	Said    int           `json:"said"`
	Chat    [][]byte      `json:"chat,omitempty"`
	Gallery *SavedGallery `json:"gallery,omitempty"`
}

// SavedGallery is what delayed spectators had been shown. What was still being
// held back from them is not saved.
type SavedGallery struct {
	State *proto.Room `json:"state"`
	Chat  [][]byte    `json:"chat,omitempty"`
}

// Save returns what is to be kept.
func (c *Cast) Save() Saved {
	s := Saved{Said: c.said, Chat: c.live.chat}
	if g := c.gallery; g != nil {
		s.Gallery = &SavedGallery{g.state, g.chat}
	}
	return s
}

// Restore brings back the chat. It shows the gallery what it last saw, standing
// still, until what happens from now on is old enough.
func (c *Cast) Restore(s Saved) {
	c.said, c.live.chat = s.Said, s.Chat
	if c.gallery == nil || s.Gallery == nil || s.Gallery.State == nil {
		return
	}
	state := s.Gallery.State
	state.Round, state.StartsAt, state.ForfeitAt = nil, 0, 0
	if state.Phase != proto.Lobby {
		state.Phase, state.Waiting = proto.Paused, true
	}
	c.gallery.state, c.gallery.encoded = state, proto.Encode(state)
	c.gallery.chat = s.Gallery.Chat
}
