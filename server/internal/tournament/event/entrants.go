package event

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/text"
)

// An Entrant is one name on the list.
type Entrant struct {
	ID     string              `json:"id"`
	Name   string              `json:"name"`
	Status proto.EntrantStatus `json:"status"`
	Lock   Lock                `json:"lock,omitzero"`    // zero until a listed name is claimed
	Player string              `json:"player,omitempty"` // the id that they signed up or first played with
	// Rekeyed is true once the organiser has replaced their key. Player may then be whoever had the old one.
	Rekeyed bool `json:"rekeyed,omitempty"`
}

// reclaimableBy reports whether a player may ask for a new key to the entry.
func (en *Entrant) reclaimableBy(player string) bool {
	return player != "" && player == en.Player && !en.Rekeyed
}

func (en *Entrant) unclaimed() bool { return en.Lock == Lock{} }

func (en *Entrant) gone() bool {
	return en.Status == proto.EntrantWithdrawn || en.Status == proto.EntrantDisqualified
}

// ErrEntrantKey is the refusal of a key that is no entrant's.
var ErrEntrantKey = proto.Refuse(proto.CodeWrongKey, "wrong_entrant_key",
	"That is not the key of an entrant in this tournament. The organiser can make a new one.")

// Holder returns the index of the entrant whose key it is.
func (e *Event) Holder(key string) (int, error) {
	i := slices.IndexFunc(e.Entrants, func(en Entrant) bool { return en.Lock.Key.Matches(key) })
	if i < 0 {
		return i, ErrEntrantKey
	}
	return i, nil
}

// Entrant returns the index of the entrant with an id.
func (e *Event) Entrant(id string) (int, error) {
	i := slices.IndexFunc(e.Entrants, func(en Entrant) bool { return en.ID == id })
	if i < 0 {
		return i, proto.Refuse(proto.CodeNotFound, "no_entrant", `This tournament has no entrant "{id}".`, "id", id)
	}
	return i, nil
}

func (e *Event) named(name string) int {
	return slices.IndexFunc(e.Entrants, func(en Entrant) bool { return strings.EqualFold(en.Name, name) })
}

// freeName cleans a name, which nobody but the entrant at index own may have.
func (e *Event) freeName(field, raw string, own int) (string, error) {
	name, err := text.Name(raw)
	if err != nil {
		return "", proto.InField(field, err)
	}
	if i := e.named(name); i >= 0 && i != own {
		return "", proto.Refuse(proto.CodeBadName, "entrant_name_taken", "{field}: Another entrant is called {name}.",
			"field", field, "name", e.Entrants[i].Name)
	}
	return name, nil
}

func (e *Event) add(field, rawName string) (*Entrant, error) {
	name, err := e.freeName(field, rawName, -1)
	if err := cmp.Or(e.need(proto.TournamentSignUp), err); err != nil {
		return nil, err
	}
	if len(e.Entrants) >= e.Terms.Size {
		return nil, proto.Refuse(proto.CodeRoomFull, "tournament_full", "This tournament is full: its size is {max} entrants.", "max", e.Terms.Size)
	}
	e.Issued++
	e.Entrants = append(e.Entrants, Entrant{ID: "e" + strconv.Itoa(e.Issued), Name: name, Status: proto.EntrantSignedUp})
	return &e.Entrants[len(e.Entrants)-1], nil
}

// List adds names for the organiser. With a lock for each they are checked in, and
// without any they wait to be claimed.
func (e *Event) List(names []proto.NewEntrant, locks []Lock) error {
	for i, n := range names {
		en, err := e.add("entrants["+strconv.Itoa(i)+"].name", n.Name)
		if err != nil {
			return err
		}
		if locks != nil {
			en.Lock, en.Status = locks[i], proto.EntrantCheckedIn
		}
	}
	return nil
}

// SignUp enters somebody under a name: a new one, one that was listed for them, or
// one that the same player has entered before. They may have no player's id.
func (e *Event) SignUp(rawName, player string, lock Lock) (en *Entrant, err error) {
	name, _ := text.Name(rawName) // add refuses a bad one
	if i := e.named(name); i >= 0 && (e.claimable(i) || e.Entrants[i].reclaimableBy(player)) {
		en = &e.Entrants[i]
	} else if en, err = e.add("name", rawName); err != nil {
		return nil, err
	}
	en.Lock, en.Player = lock, player
	if e.CheckIn {
		en.Status = proto.EntrantCheckedIn
	}
	return en, nil
}

func (e *Event) claimable(i int) bool {
	return e.Entrants[i].unclaimed() && (e.Bracket == nil || i < e.Drawn && e.State() == proto.TournamentRunning)
}

// Rekey shuts out whoever had an entrant's key.
func (e *Event) Rekey(i int, lock Lock) {
	en := &e.Entrants[i]
	en.Lock, en.Player, en.Rekeyed = lock, "", true
}

// Rename changes an entrant's name, from their next match on.
func (e *Event) Rename(i int, rawName string) (err error) {
	e.Entrants[i].Name, err = e.freeName("name", rawName, i)
	return err
}

// Remove takes an entrant off the list.
func (e *Event) Remove(i int) error {
	if e.Bracket != nil {
		return proto.Refuse(proto.CodeNotNow, "bracket_drawn", "The bracket is drawn, so an entrant can only be withdrawn or disqualified.")
	}
	e.Entrants = slices.Delete(e.Entrants, i, i+1)
	return nil
}

// CheckInEntrant is an entrant's own check-in.
func (e *Event) CheckInEntrant(i int) error {
	if err := e.need(proto.TournamentSignUp); err != nil {
		return err
	}
	if !e.CheckIn {
		return proto.Refuse(proto.CodeNotNow, "check_in_not_open", "Check-in opens {minutes} minutes before the start.",
			"minutes", checkInFor.Minutes())
	}
	e.Entrants[i].Status = proto.EntrantCheckedIn
	return nil
}

// Withdraw is an entrant's own leaving.
func (e *Event) Withdraw(i int) error {
	switch {
	case e.Bracket == nil:
		return e.Remove(i)
	case e.Entrants[i].gone():
		return nil
	case e.State() == proto.TournamentOver:
		return errOver
	default:
		return e.SetStatus(i, proto.EntrantWithdrawn)
	}
}

// SetStatus is the organiser's.
func (e *Event) SetStatus(i int, status proto.EntrantStatus) error {
	en := &e.Entrants[i]
	wasGone := en.gone()
	en.Status = status
	switch {
	case e.Bracket == nil && (status == proto.EntrantSignedUp || status == proto.EntrantCheckedIn):
	case e.Bracket == nil:
		return proto.Refuse(proto.CodeBadMessage, "bad_status_before_start", `status must be signed_up or checked_in before the start, not "{value}"`,
			"value", status)
	case e.Sealed:
		return errSealed
	case i >= e.Drawn:
		return proto.Refuse(proto.CodeNotNow, "not_in_bracket", "{name} had not checked in by the start, and is not in the bracket.",
			"name", en.Name)
	case en.gone() && e.awaits(i):
		return proto.Refuse(proto.CodeNotNow, "result_delayed",
			"The result of {name}'s match is on its way to the bracket, behind the spectator delay. Try again once it is there.", "name", en.Name)
	case en.gone():
		e.Bracket.Withdraw(i, status == proto.EntrantDisqualified)
	case status != proto.EntrantCheckedIn:
		return proto.Refuse(proto.CodeBadMessage, "bad_status_after_start",
			`status must be checked_in, withdrawn or disqualified after the start, not "{value}"`, "value", status)
	case wasGone:
		e.Bracket.Readmit(i)
	}
	return nil
}

// Seed puts the entrants with these ids first. The others follow as they stood.
func (e *Event) Seed(order []string) error {
	if err := e.need(proto.TournamentSignUp); err != nil {
		return err
	}
	seeded := make([]Entrant, 0, len(e.Entrants))
	for _, id := range order {
		i, err := e.Entrant(id)
		if err != nil {
			return proto.Refuse(proto.CodeBadMessage, "bad_seed_order", `order names "{id}" twice, or that is no entrant's id`, "id", id)
		}
		seeded = append(seeded, e.Entrants[i])
		e.Entrants = slices.Delete(e.Entrants, i, i+1)
	}
	e.Entrants = append(seeded, e.Entrants...)
	return nil
}

// Players returns the ids that are known of the entrants.
func (e *Event) Players() (ids []string) {
	for _, en := range e.Entrants {
		if en.Player != "" {
			ids = append(ids, en.Player)
		}
	}
	return ids
}

const forgottenName = "Deleted player"

// Forget drops the name and the id of a player who has deleted their data.
func (e *Event) Forget(player string) {
	for i := range e.Entrants {
		if en := &e.Entrants[i]; en.Player == player {
			en.Name, en.Player = forgottenName, ""
		}
	}
}

// Forgotten returns, by seat, the ids of the stored matches whose entrant there has been forgotten.
func (e *Event) Forgotten() (matches [2][]string) {
	if e.Bracket == nil {
		return matches
	}
	for i := range e.Bracket.Matches {
		result := e.Bracket.Matches[i].Result
		if result == nil || result.Stored == uuid.Nil {
			continue
		}
		for seat, entrant := range e.pair(i) {
			if entrant >= 0 && e.Entrants[entrant].Name == forgottenName {
				matches[seat] = append(matches[seat], result.Stored.String())
			}
		}
	}
	return matches
}
