// Package event is a tournament as a pure state machine: its terms, its entrants,
// its bracket, and the rooms that it wants.
//
// Like a room it has no clock, storage or random source, and it holds no key: the
// caller passes in the time and the digests. An error is a *proto.Error, after
// which the event must be thrown away. An event that nobody changes is safe for
// concurrent use.
package event

import (
	"encoding/json"
	"fmt"
	"time"

	clone "github.com/huandu/go-clone"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// version is that of an event's JSON. A field may be added within one, if an
// event can do without it.
const version = 1

// An Event is one tournament. Its fields are exported to be stored.
type Event struct {
	Version  int    `json:"version"`
	ID       string `json:"id"`
	Revision int    `json:"-"` // the store counts them

	Terms     proto.TournamentTerms `json:"terms"`
	Settings  proto.Settings        `json:"settings"`
	Organiser Lock                  `json:"organiser"`
	CheckIn   bool                  `json:"check_in,omitempty"` // it is open

	// Entrants are in the order of their seeds. From the start on, the first Drawn of
	// them are the bracket's, and the rest were left out.
	Entrants []Entrant `json:"entrants"`
	Issued   int       `json:"issued"` // how many have had an id
	Drawn    int       `json:"drawn,omitempty"`

	Bracket  *bracket.Bracket `json:"bracket,omitempty"`
	Held     []int            `json:"held,omitempty"`     // stages
	Sittings map[int]*Sitting `json:"sittings,omitempty"` // by match
	Serial   int              `json:"serial,omitempty"`   // the last number given to a sitting or a room
	Stream   proto.Stream     `json:"stream,omitzero"`

	CutShort bool      `json:"cut_short,omitempty"`
	Sealed   bool      `json:"sealed,omitempty"` // it can no longer be corrected
	ActiveAt time.Time `json:"active_at"`        // when somebody last did anything to it
	Stamps   Stamps    `json:"stamps"`

	// Awaited are the sittings with an outcome that is stored, and not yet taken. The caller sets it.
	Awaited []proto.Fixture `json:"-"`

	applied *proto.Tournament // the view after the last Apply
}

// A Lock stands for the key of an organiser or an entrant. The zero value opens to nothing.
type Lock struct {
	Key  secret.Digest `json:"key"`
	Room secret.Digest `json:"room"` // of its RoomKey
}

// LockOf returns a key's lock.
func LockOf(key string) Lock { return Lock{secret.DigestOf(key), secret.DigestOf(RoomKey(key))} }

// RoomKey returns an organiser's host key, or an entrant's seat key. As it follows
// from their own, it is never stored; and whoever is given it gains only the rooms.
func RoomKey(key string) string { return secret.Derive(key, "room") }

// New returns an event that still needs [Event.SetTerms].
func New(id string, organiser Lock) *Event {
	return &Event{Version: version, ID: id, Organiser: organiser, Settings: defaultSettings()}
}

// Encode returns all but the revision.
func (e *Event) Encode() string {
	text, _ := json.Marshal(e) // plain data
	return string(text)
}

// Decode reads what Encode wrote.
func Decode(state string, revision int) (*Event, error) {
	e := &Event{Revision: revision}
	if err := json.Unmarshal([]byte(state), e); err != nil {
		return nil, err
	}
	if e.Version != version {
		return nil, fmt.Errorf("it has version %d, and this release reads version %d", e.Version, version)
	}
	return e, nil
}

// Copy returns what encoding and decoding would, for far less work.
func (e *Event) Copy(revision int) *Event {
	stored := *e
	stored.Revision, stored.Awaited, stored.applied = revision, nil, nil
	return clone.Clone(&stored).(*Event)
}

// State returns how far the event has come.
func (e *Event) State() proto.TournamentState {
	switch {
	case e.Bracket == nil:
		return proto.TournamentSignUp
	case e.CutShort || e.Bracket.Over():
		return proto.TournamentOver
	default:
		return proto.TournamentRunning
	}
}

// Places returns what the event counts for against its creator's limit.
func (e *Event) Places() int {
	if e.State() == proto.TournamentOver {
		return 0
	}
	return e.Terms.Size
}

var (
	errStarted    = proto.Refuse(proto.CodeNotNow, "tournament_started", "The tournament has already started.")
	errNotStarted = proto.Refuse(proto.CodeNotNow, "tournament_not_started", "The tournament has not started.")
	errOver       = proto.Refuse(proto.CodeNotNow, "tournament_over", "The tournament is over.")
	errSealed     = proto.Refuse(proto.CodeNotNow, "tournament_sealed",
		"The tournament has been over for more than {days} days, and can no longer be corrected.", "days", int(correctableFor/day))
)

// need returns the refusal for an event that is in another state, or nil.
func (e *Event) need(state proto.TournamentState) error {
	switch e.State() {
	case state:
		return nil
	case proto.TournamentSignUp:
		return errNotStarted
	case proto.TournamentRunning:
		return errStarted
	default:
		return errOver
	}
}

// needCorrectable is need for what can also be done shortly after the end.
func (e *Event) needCorrectable() error {
	switch {
	case e.Bracket == nil:
		return errNotStarted
	case e.Sealed:
		return errSealed
	default:
		return nil
	}
}
