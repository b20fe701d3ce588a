package room

import (
	"slices"

	"github.com/rowfall/rowfall/proto"
)

const noHandicap = 100

// A seat is a place at the table. A reserved one keeps its team, handicap and
// wins while it is empty.
type seat struct {
	member     *member
	reserved   string // the name that it is kept for
	contestant string // the id that its matches count for, if not its member's
	holder     string // the id that last had it, if it is reserved
	team       int    // from 1; 0 in a free-for-all
	handicap   int
	wins       int
	ready      bool
	entered    bool // it has played in the running match
	program    bool // one has had it
}

// named reports whether the seat is taken or reserved.
func (s *seat) named() bool { return s.member != nil || s.reserved != "" }

// plays reports whether the seat takes part in the next round.
func (s *seat) plays() bool { return s.member != nil && (s.member.present() || s.entered) }

// A table is the seats, and the queue for them.
type table struct {
	seats []seat
	queue []*member
	teams int // 1 in a free-for-all
}

func newTable(s *proto.Settings, reserved []proto.Reservation, shown names) table {
	t := table{seats: make([]seat, s.Seats), teams: s.Teams}
	for i, res := range reserved {
		t.seats[i] = seat{reserved: shown.distinct(res.Name), team: res.Team, handicap: noHandicap}
		shown.hold(t.seats[i].reserved)
	}
	t.assignTeams()
	return t
}

func (t *table) has(seat int) bool { return seat >= 0 && seat < len(t.seats) }

func (t *table) side(seat int) int { return proto.Entrant{Seat: seat, Team: t.seats[seat].team}.Side() }

func (t *table) entrant(i int) proto.Entrant {
	s := &t.seats[i]
	e := proto.Entrant{Seat: i, Name: s.reserved, Team: s.team, Wins: s.wins, Program: s.program}
	if m := s.member; m != nil {
		e.ID, e.Name, e.Bot = m.id, m.name, m.bot
	}
	return e
}

// seatOf returns the seat of the member with an id, or noSeat.
func (t *table) seatOf(id string) int {
	return slices.IndexFunc(t.seats, func(s seat) bool { return s.member != nil && s.member.id == id })
}

func (t *table) seatKeptFor(id string) int {
	return slices.IndexFunc(t.seats, func(s seat) bool { return s.holder == id && s.member == nil })
}

func (t *table) seatOfContestant(id string) int {
	return slices.IndexFunc(t.seats, func(s seat) bool { return s.contestant == id })
}

// predicts reports whether a taken seat's game follows its player's stamps.
func (t *table) predicts(seat int) bool {
	m := t.seats[seat].member
	return m.conn != 0 && m.predicts
}

// botsAlone reports whether bots are seated, and no person is.
func (t *table) botsAlone() (bots bool) {
	for _, s := range t.seats {
		if s.member != nil && s.member.bot == 0 {
			return false
		}
		bots = bots || s.member != nil
	}
	return bots
}

// playing returns the seats that take part in the next round.
func (t *table) playing() (seats []int) {
	for i := range t.seats {
		if t.seats[i].plays() {
			seats = append(seats, i)
		}
	}
	return seats
}

// sideOf returns a seat and those of its team.
func (t *table) sideOf(seat int) (seats []int) {
	for i := range t.seats {
		if t.side(i) == t.side(seat) {
			seats = append(seats, i)
		}
	}
	return seats
}

// sides counts the sides that take part in the next round, up to two.
func (t *table) sides() (n int) {
	first := 0
	for i := range t.seats {
		switch {
		case !t.seats[i].plays():
		case n == 0:
			n, first = 1, t.side(i)
		case t.side(i) != first:
			return 2
		}
	}
	return n
}

// champions returns the seats of the side whose wins decide a match, if any.
func (t *table) champions(settings *proto.Settings) (seats []int) {
	best := 0
	for i, s := range t.seats {
		if s.wins > t.seats[best].wins {
			best = i
		}
	}
	wins, margin := t.seats[best].wins, 1
	if settings.WinByTwo {
		margin = 2
	}
	for i, s := range t.seats {
		switch {
		case t.side(i) != t.side(best):
			if wins-s.wins < margin {
				return nil
			}
		case s.named():
			seats = append(seats, i)
		}
	}
	if wins < settings.FirstTo {
		return nil
	}
	return seats
}

// unready follows a change of the terms that the players agreed to.
func (t *table) unready() {
	for i := range t.seats {
		t.seats[i].ready = false
	}
}

func (t *table) freeSeat() int {
	return slices.IndexFunc(t.seats, func(s seat) bool { return !s.named() })
}

func (t *table) place(m *member, i int) {
	s := &t.seats[i]
	if s.reserved == "" {
		*s = seat{handicap: noHandicap, team: t.smallestTeam()}
	}
	s.member = m
	s.program = s.program || m.program
	if s.reserved != "" {
		s.holder = m.id
	}
	m.moveTo(i)
	t.queue = without(t.queue, m)
}

// vacate takes m out of their seat.
func (t *table) vacate(m *member) {
	if s := &t.seats[m.seat]; s.reserved == "" {
		*s = seat{}
	} else {
		s.member, s.ready = nil, false
	}
	m.moveTo(noSeat)
}

func (t *table) swap(i, j int) {
	t.seats[i], t.seats[j] = t.seats[j], t.seats[i]
	for _, seat := range [...]int{i, j} {
		if m := t.seats[seat].member; m != nil {
			m.moveTo(seat)
		}
	}
}

// unmet returns how many more are waiting than there are empty seats.
func (t *table) unmet() (n int) {
	for _, m := range t.queue {
		if m.present() {
			n++
		}
	}
	for _, s := range t.seats {
		if s.member == nil {
			n--
		}
	}
	return n
}

// smallestTeam returns the team for the next player, or 0 in a free-for-all.
func (t *table) smallestTeam() int {
	if t.teams < 2 {
		return 0
	}
	sizes := make([]int, t.teams)
	for _, s := range t.seats {
		if s.team != 0 {
			sizes[s.team-1]++
		}
	}
	return 1 + slices.Index(sizes, slices.Min(sizes))
}

// assignTeams gives a team to each taken or reserved seat that lacks one.
func (t *table) assignTeams() {
	for i := range t.seats {
		if s := &t.seats[i]; s.team == 0 && s.named() {
			s.team = t.smallestTeam()
		}
	}
}
