package cast

import (
	"errors"

	"github.com/rowfall/rowfall/proto"
)

// A Mirror is an audience away from its room, fed with what a delegate is sent. All
// its viewers are a crowd, and those without a focus that matters share one frame.
// The zero value is ready to use.
type Mirror struct {
	audience
	boards proto.Boards // as of the delegate's last frame
	fed    bool         // the round has had a frame

	// common stands for those who share. Its frames go to socket 0, ahead of theirs.
	common Viewer
}

var errOutOfTurn = errors.New("a round's message came outside a round")

// Ready reports whether there is a state to greet viewers with.
func (m *Mirror) Ready() bool { return m.state != nil }

// Show passes on a message, given both read and as it came.
func (m *Mirror) Show(out Sink, clock int, msg any, data []byte) error {
	switch msg := msg.(type) {
	case *proto.You:
		m.chat = nil // a delegate is greeted afresh after each
	case *proto.Result:
		m.Frames(out, clock, true)
	case *proto.Start:
		if m.state == nil || m.state.Round == nil {
			return errOutOfTurn
		}
		m.boards, m.fed, m.common = proto.Boards{}, false, Viewer{kind: mirrored, stale: true}
		m.show(out, clock, msg)
		return nil
	}
	m.tell(out, msg, data)
	return nil
}

// Apply takes in a frame.
func (m *Mirror) Apply(frame []byte) error {
	if m.feed == nil {
		return errOutOfTurn
	}
	m.fed = true
	return m.feed.apply(&m.boards, frame)
}

// Frames sends what is due at this tick. With flush, no change is held back.
func (m *Mirror) Frames(out Sink, clock int, flush bool) {
	f := m.feed
	if f == nil || !m.fed {
		return
	}
	f.catchUp(clock, flush)
	whole := m.common.stale
	common := m.frameFor(&m.common, out, clock, flush)
	if common != nil {
		out.Send(0, common, true, true)
	}
	for _, v := range m.viewers {
		frame := common
		if !m.shares(v) || v.stale && !whole {
			frame = m.frameFor(v, out, clock, flush)
		}
		v.stale = false
		if frame != nil {
			out.Send(v.conn, frame, true, true)
		}
	}
	f.endTick()
}

// shares reports whether a viewer gets the common frame. Leaving it costs a keyframe
// of every board, so one who has left it stays apart until the round ends.
func (m *Mirror) shares(v *Viewer) bool {
	return m.feed == nil || m.feed.entrants <= maxFullBoards || len(v.focus) == 0 && !v.apart
}

// Tick returns the round's tick, or 0 outside a round.
func (m *Mirror) Tick(clock int) int { return m.tick(clock) }

// Admit returns a new viewer, who has been brought up to date.
func (m *Mirror) Admit(out Sink, clock int, conn uint64) *Viewer {
	v := &Viewer{conn: conn, kind: mirrored, place: len(m.viewers)}
	m.admit(out, clock, v)
	return v
}

// Remove takes a viewer out, in constant time: here their order means nothing.
func (m *Mirror) Remove(v *Viewer) {
	last := len(m.viewers) - 1
	m.viewers[v.place] = m.viewers[last]
	m.viewers[v.place].place = v.place
	m.viewers[last] = nil
	m.viewers = m.viewers[:last]
}

// Focus is [Viewer.Focus].
func (m *Mirror) Focus(v *Viewer, seats []int) error {
	shared, stale := m.shares(v), v.stale
	if err := v.Focus(seats); err != nil {
		return err
	}
	switch {
	case !shared:
		v.apart = true
	case m.shares(v):
		v.stale = stale
	default:
		v.reset() // nothing has kept track of their own boards
	}
	return nil
}
