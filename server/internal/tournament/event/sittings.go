package event

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

// lingerFor is how long a room stays open after its result has been taken.
const lingerFor = 2 * time.Minute

// A Sitting is one go at a match. Only its outcomes count, so a room that has been
// called off decides nothing, however late it hears of that.
type Sitting struct {
	Number int    `json:"number"`
	Pair   [2]int `json:"pair"` // entrants

	Room     int           `json:"room"`           // another serial number, if a room is lost
	Code     string        `json:"code,omitempty"` // once the room is open
	Progress room.Progress `json:"progress,omitzero"`
	TakenAt  time.Time     `json:"taken_at,omitzero"` // when its result was
}

func (s *Sitting) taken() bool { return !s.TakenAt.IsZero() }

func (s *Sitting) ready() bool { return s != nil && s.Code != "" && !s.taken() }

func (s *Sitting) done(now time.Time) bool { return s.taken() && now.Sub(s.TakenAt) >= lingerFor }

// watchKey tells no more than the event's id does, which shows it to anybody.
func (e *Event) watchKey(s *Sitting) string {
	return secret.Derive(e.ID, "watch "+strconv.Itoa(s.Room))
}

func (e *Event) pair(match int) [2]int {
	sides := &e.Bracket.Matches[match].Sides
	return [2]int{sides[0].Entrant, sides[1].Entrant}
}

// arrangeSittings brings the sittings in line with the bracket.
func (e *Event) arrangeSittings(now time.Time) {
	var playable []int
	if !e.CutShort {
		playable = e.Bracket.Playable()
	}
	for i, s := range e.Sittings {
		switch {
		case s.Pair != e.pair(i), s.done(now), s.Code == "" && e.held(i):
			delete(e.Sittings, i)
		case s.taken() && e.Bracket.Matches[i].Result != nil, !s.taken() && slices.Contains(playable, i):
		default:
			delete(e.Sittings, i)
		}
	}
	if e.Sittings == nil {
		e.Sittings = map[int]*Sitting{}
	}
	for _, i := range playable {
		if e.Sittings[i] == nil && !e.held(i) {
			e.Serial++
			e.Sittings[i] = &Sitting{Number: e.Serial, Pair: e.pair(i), Room: e.Serial}
		}
	}
}

// sitting returns nil for a fixture that no longer counts.
func (e *Event) sitting(f proto.Fixture) (match int, _ *Sitting) {
	match, _ = e.match(f.Match) // then it has no sitting
	if s := e.Sittings[match]; s != nil && s.Number == f.Sitting {
		return match, s
	}
	return match, nil
}

// awaited reports whether a sitting is over, although the event has yet to be told how.
func (e *Event) awaited(s *Sitting) bool {
	return !s.taken() && slices.ContainsFunc(e.Awaited, func(f proto.Fixture) bool { return f.Sitting == s.Number })
}

// awaits reports whether an entrant has played in such a sitting.
func (e *Event) awaits(entrant int) bool {
	for _, s := range e.Sittings {
		if slices.Contains(s.Pair[:], entrant) && e.awaited(s) {
			return true
		}
	}
	return false
}

// A Room is one that the event wants open.
type Room struct {
	room.Config
	Code  string // empty until it is known to be open
	Host  secret.Digest
	Seats []secret.Digest
}

// Rooms returns those of the matches that are to be played now.
func (e *Event) Rooms() (rooms []Room) {
	for _, i := range slices.Sorted(maps.Keys(e.Sittings)) {
		s, stage := e.Sittings[i], e.Bracket.Stages[e.Bracket.Matches[i].Stage]
		if s.taken() {
			continue
		}
		r := Room{Code: s.Code, Host: e.Organiser.Room, Seats: e.seats(s), Config: room.Config{
			Title: e.Terms.Name + " · " + stage.Name, Settings: e.Settings, WatchKey: e.watchKey(s),
			Fixture: room.Fixture{Fixture: proto.Fixture{Tournament: e.ID, Match: matchIDOf(i), Sitting: s.Number}, NoShow: e.Terms.NoShowSeconds},
		}}
		r.Settings.FirstTo = e.firstTo(stage)
		for seat, entrant := range s.Pair {
			r.Reserved = append(r.Reserved, proto.Reservation{Seat: seat, Name: e.Entrants[entrant].Name})
		}
		rooms = append(rooms, r)
	}
	return rooms
}

func (e *Event) seats(s *Sitting) []secret.Digest {
	return []secret.Digest{e.Entrants[s.Pair[0]].Lock.Room, e.Entrants[s.Pair[1]].Lock.Room}
}

// Opened notes the code of one of the event's rooms.
func (e *Event) Opened(r *Room, code string) {
	if _, s := e.sitting(r.Fixture.Fixture); s != nil && e.watchKey(s) == r.WatchKey {
		s.Code = code
	}
}

// Lost notes that a room has closed by itself, and asks for another unless it has left
// an outcome. The sitting stays, since one may yet be stored.
func (e *Event) Lost(r *Room) {
	if _, s := e.sitting(r.Fixture.Fixture); s != nil && s.Code == r.Code && !s.taken() && !e.awaited(s) {
		e.Serial++
		s.Room, s.Code, s.Progress = e.Serial, "", room.Progress{}
	}
}

// Orders are what the event asks of one of its rooms.
type Orders struct {
	Close *proto.Error // why it must close, or nil
	room.Direction
	Seats []secret.Digest
}

var (
	errPlayedOut = proto.Refuse(proto.CodeRoomClosed, "match_over", "This match is over.")
	errCalledOff = proto.Refuse(proto.CodeRoomClosed, "match_called_off", "This match has been called off. The bracket shows what comes next.")
)

// Orders returns those for the room of a fixture.
func (e *Event) Orders(f proto.Fixture, now time.Time) Orders {
	i, s := e.sitting(f)
	switch {
	case s != nil && !s.done(now):
		return Orders{Direction: room.Direction{Held: e.held(i) && !s.taken(), Final: s.taken()}, Seats: e.seats(s)}
	case i >= 0 && e.Bracket.Matches[i].Result != nil:
		return Orders{Close: errPlayedOut}
	default:
		return Orders{Close: errCalledOff}
	}
}

// Knows reports whether [Event.Note] would change nothing.
func (e *Event) Knows(f proto.Fixture, p room.Progress) bool {
	_, s := e.sitting(f)
	return s == nil || s.taken() || s.Progress == p
}

// Note keeps how a match stands, to show it.
func (e *Event) Note(f proto.Fixture, p room.Progress) {
	if _, s := e.sitting(f); s != nil {
		s.Progress = p
	}
}

var decisions = map[proto.Ending]proto.Decision{
	proto.EndingWon: proto.DecisionPlayed, proto.EndingForfeit: proto.DecisionForfeit, proto.EndingAwarded: proto.DecisionAwarded,
}

// Take acts on a stored match. One that the bracket has no use for changes nothing.
func (e *Event) Take(m *proto.StoredMatch, now time.Time) {
	i, s := e.sitting(m.Fixture)
	if s == nil {
		return
	}
	taken := e.Bracket.Matches[i].Result
	if taken != nil && taken.Stored != m.ID {
		return // a lost room and the one that replaced it can each leave a result, and the first stands
	}
	if len(m.Winners) == 0 {
		// The room's referee has taken it back, in the moment before the room knew better.
		if taken != nil && e.Bracket.Reopen(i) == nil {
			s.TakenAt = time.Time{}
		}
		return
	}
	result := bracket.Result{Winner: m.Winners[0], How: decisions[m.Ending], Stored: m.ID}
	for _, c := range m.Score {
		result.Score[c.Seat] = c.Wins
		if en := &e.Entrants[s.Pair[c.Seat]]; en.Player == "" {
			en.Player = c.ID
		}
	}
	if (taken == nil || *taken != result) && e.Bracket.Decide(i, result) == nil {
		s.TakenAt, e.ActiveAt = now, now
	}
}

// Own returns what an entrant's key shows.
func (e *Event) Own(key string) (*proto.OwnEntry, error) {
	entrant, err := e.Holder(key)
	if err != nil {
		return nil, err
	}
	own := &proto.OwnEntry{TournamentEntrant: e.entrantView(entrant)}
	for i, s := range e.Sittings {
		if s.ready() && slices.Contains(s.Pair[:], entrant) {
			own.Match = &proto.OwnMatch{ID: matchIDOf(i), Code: s.Code, SeatKey: RoomKey(key)}
		}
	}
	return own, nil
}

// Code returns that of a match's room.
func (e *Event) Code(matchID string) (string, error) {
	i, err := e.match(matchID)
	switch {
	case err != nil:
		return "", err
	case !e.Sittings[i].ready():
		return "", proto.Refuse(proto.CodeNotNow, "match_has_no_room", "That match has no room open.")
	default:
		return e.Sittings[i].Code, nil
	}
}
