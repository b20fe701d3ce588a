package room_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// A transcript is what one block of a script caused, a line for each thing:
//
//	ada ben: MESSAGE    who was sent what; "all" is every open socket
//	store ...           a record, an outcome or a verdict that the caller is to keep
//	refused CODE: ...   a command that changed nothing
//
// Times are ticks since the block began, and a line from after its first tick
// starts with one. A room's state is given as what has changed for that client,
// with "-" for what is gone. Fields that are zero are left out. A standing is
// PLACE.NAME=WINS, and a seat that is reserved but empty is (NAME).
type transcript struct {
	tb     *table
	lines  []*line
	zero   int // the clock at which the block began
	quiet  bool
	frames bool

	states  map[*client]*proto.Room // the last that each was sent
	bots    []string                // ids, in the order met
	matches []uuid.UUID             // those that are not a round's, in the order met in a file
}

type line struct {
	at      int
	to      []*client
	text    string
	present int // how many sockets were open
}

func (tr *transcript) follow(tb *table) {
	tr.tb, tr.states = tb, map[*client]*proto.Room{}
	tb.onMessage = tr.noteMessage
}

func (tr *transcript) begin(quiet bool) {
	tr.lines, tr.zero = nil, tr.tb.clock
	tr.quiet, tr.frames = quiet, false
}

func (tr *transcript) text() string {
	if tr.quiet {
		return ""
	}
	return join(tr.lines, "", func(l *line) string {
		slices.SortFunc(l.to, func(a, b *client) int { return cmp.Compare(a.Conn, b.Conn) })
		to := join(l.to, " ", tr.label)
		if len(l.to) > 1 && len(l.to) == l.present {
			to = "all"
		}
		return words(cond(l.at > 1, fmt.Sprintf("+%d", l.at)), cond(to != "", to+":"), l.text) + "\n"
	})
}

func (tr *transcript) note(text string) {
	tr.lines = append(tr.lines, &line{at: tr.tb.clock - tr.zero, text: text})
}

// tell shares a line with others who were sent the same, if that keeps c's order.
func (tr *transcript) tell(c *client, text string) {
	at := tr.tb.clock - tr.zero
	for _, l := range slices.Backward(tr.lines) {
		if l.at != at || len(l.to) == 0 || slices.Contains(l.to, c) {
			break
		}
		if l.text == text {
			l.to = append(l.to, c)
			return
		}
	}
	present := len(tr.tb.connected())
	if c.closed != 0 {
		present = 0
	}
	tr.lines = append(tr.lines, &line{at, []*client{c}, text, present})
}

func (tr *transcript) label(c *client) string {
	resumed := slices.ContainsFunc(tr.tb.clients[c.Conn:], func(later *client) bool { return later.ID == c.ID && later.closed != proto.CloseRefused })
	return cond(resumed && c.closed == proto.CloseReplaced, "old-") + c.ID
}

func (tr *transcript) noteMessage(c *client, msg any) {
	if _, isFrame := msg.(*proto.Frame); isFrame && !tr.frames {
		return
	}
	tr.tell(c, tr.describe(c, msg))
}

func (tr *transcript) describe(c *client, msg any) string {
	switch m := msg.(type) {
	case *proto.Welcome:
		equal(tr.tb.t, "the welcome's id and token", []string{m.ID, m.Token}, []string{c.ID, c.Token})
		return words("welcome", string(m.Role), cond(m.Name != c.Name, "name="+strings.ReplaceAll(m.Name, "\u00a0", "~")))
	case *proto.You:
		return words("you", string(m.Role), field("host", m.Host), field("queue", m.Queue), field("muted", m.Muted), field("seat_kept", m.SeatKept),
			field("delay", m.Delay), cond(m.WatchKey != tr.tb.config.WatchKey, "watch_key="+cmp.Or(m.WatchKey, "-")))
	case *proto.Room:
		was := tr.states[c]
		tr.states[c] = m
		return words("room", tr.changes(was, m))
	case *proto.Start:
		equal(tr.tb.t, "a round's rules", m.Rules, c.room.Settings)
		return words("start", tr.nameOf(m.Round), field("number", m.Number), list("players", m.Players, tr.who),
			fmt.Sprintf("in=%dms", m.StartsInMS), optional("seat", m.Seat))
	case *proto.Frame:
		return fmt.Sprintf("frame tick=%d seats=%v", m.Tick, c.boards.Changed)
	case *proto.Result:
		return words("result", tr.result(m))
	case *proto.Chat:
		return fmt.Sprintf("chat %d <%s> %s", m.N, m.Name, m.Text)
	case *proto.Pong:
		return fmt.Sprintf("pong id=%s tick=%d clock=%+d", m.ID, m.Tick, m.Clock-tr.zero)
	case *proto.Pings:
		return fmt.Sprint("pings ", m.MS)
	case *proto.Error:
		return "error " + m.Code
	default:
		return string(proto.Encode(msg))
	}
}

var closeNames = map[int]string{proto.CloseLeft: "left", proto.CloseReplaced: "replaced", proto.CloseRemoved: "removed"}

func (tr *transcript) noteOutput(out *room.Output) {
	for _, s := range out.Sends {
		if s.Close != 0 {
			tr.tell(tr.tb.clients[s.To-1], "closed "+cmp.Or(closeNames[s.Close], fmt.Sprint(s.Close)))
		}
	}
	if out.Garbage > 0 {
		tr.note(fmt.Sprint("garbage rows=", out.Garbage))
	}
	for _, turn := range out.Turns {
		if tr.tb.idleBots {
			tr.note(fmt.Sprintf("turn %s seat=%d level=%d", tr.nameOf(turn.Round), turn.Seat, turn.Level))
		}
	}
	for _, r := range out.Records {
		tr.note(words("store round", tr.nameOf(r.Result.Round), field("void", r.Result.Void), cond(len(r.Tracks) == 0, "taken_back"),
			field("public", r.Public), field("rated", r.Rated), field("paused", r.Paused), field("restarted", r.Restarted)))
	}
	for _, o := range out.Outcomes {
		contender := func(c proto.Contender) string {
			return fmt.Sprintf("%s=%d%s", tr.who(c.Entrant), c.Wins, cond(c.Won, ":won"))
		}
		tr.note(words("store match", tr.nameOf(o.ID), field("revision", o.Revision), string(o.Ending), list("score", o.Score, contender),
			seats("winners", o.Winners), list("rounds", o.Rounds, tr.nameOf), field("public", o.Public), field("rated", o.Rated),
			field("fixture", o.Fixture.Match)))
	}
	if v := out.Verdict; v != nil {
		tr.note(fmt.Sprintf("store verdict %s winner=%d", tr.nameOf(v.Match), v.Winner))
	}
}

// changes lists the fields of a state that differ from the one before, if any.
func (tr *transcript) changes(was, now *proto.Room) string {
	after := tr.fields(now)
	before := make([]part, len(after))
	var changed []string
	if was != nil {
		before = tr.fields(was)
	}
	for i, f := range after {
		if f.text != before[i].text {
			changed = append(changed, cmp.Or(f.text, f.name+"=-"))
		}
	}
	if was != nil && was.Settings != now.Settings {
		from, to := tr.settings(was), tr.settings(now)
		for _, name := range slices.Sorted(maps.Keys(to)) {
			changed = append(changed, cond(from[name] != to[name], fmt.Sprint(name, "=", to[name])))
		}
	}
	return words(changed...)
}

func (tr *transcript) settings(s *proto.Room) (values map[string]any) {
	text, err := json.Marshal(s.Settings)
	must(tr.tb.t, err)
	must(tr.tb.t, json.Unmarshal(text, &values))
	return values
}

type part struct{ name, text string }

// fields returns each part of a state but its settings.
func (tr *transcript) fields(s *proto.Room) (all []part) {
	add := func(name string, value any) { all = append(all, part{name, field(name, value)}) }
	clock := func(at int) string { return cond(at != 0, fmt.Sprintf("%+d", at-tr.zero)) }
	table, score := slices.Repeat([]string{"-"}, s.Settings.Seats), slices.Repeat([]int{0}, s.Settings.Seats)
	for _, r := range s.Reserved {
		table[r.Seat] = "(" + r.Name + ")"
	}
	for _, p := range s.Players {
		score[p.Seat] = p.Wins
		table[p.Seat] = tr.who(p.Entrant) + tags(cond(p.Team != 0, fmt.Sprint("team", p.Team)), field("ready", p.Ready),
			field("away", !p.Connected), field("muted", p.Muted), cond(p.Handicap != 100, fmt.Sprint(p.Handicap, "%")))
	}
	spectator := func(v proto.Spectator) string { return v.ID + tags(field("queued", v.Queued), field("muted", v.Muted)) }
	round := ""
	if t := s.Round; t != nil {
		round = fmt.Sprintf("%s(%s)", tr.nameOf(t.ID), words(fmt.Sprintf("origin=%+d", t.Origin-tr.zero), field("held", t.Held)))
	}

	all = append(all, part{"phase", string(s.Phase)})
	add("host", s.Host)
	add("players", fmt.Sprint(table))
	add("wins", cond(slices.Max(score) > 0, fmt.Sprint(score)))
	add("spectators", s.Spectators)
	add("audience", bracket(s.Audience, spectator))
	add("round", round)
	add("waiting", s.Waiting)
	add("starts_at", clock(s.StartsAt))
	add("forfeit_at", clock(s.ForfeitAt))
	add("held", s.Held)
	add("title", s.Title)
	add("tournament", s.Tournament)
	add("match", tr.nameOf(s.Match))
	add("winners", bracket(s.MatchWinners, tr.who))
	add("decided", s.Decided)
	add("invitational", s.Invitational)
	add("rated", s.Rated)
	add("public", s.Public)
	add("locked", s.Locked)
	add("password", s.Password)
	add("bans", s.Bans)
	return all
}

func (tr *transcript) result(r *proto.Result) string {
	standing := func(s proto.Standing) string {
		return fmt.Sprintf("%d.%s=%d%s", s.Place, tr.who(s.Entrant), s.Wins, tags(s.End.String()))
	}
	return words(tr.nameOf(r.Round), field("void", r.Void), bracket(r.Standings, standing), seats("winners", r.Winners),
		field("match_over", r.MatchOver), seats("match_winners", r.MatchWinners))
}

func (tr *transcript) match(m proto.Match) string {
	winner := ""
	if m.Winner != nil {
		winner = m.Winner.Name
	}
	return words(tr.nameOf(m.ID), string(m.Phase), field("over", m.Over),
		list("score", m.Score, func(e proto.Entrant) string { return fmt.Sprint(e.Name, "=", e.Wins) }),
		field("winner", winner), seats("winners", m.Winners), list("rounds", m.Rounds, tr.nameOf))
}

// who names an entrant by its id, or in brackets by its name if it has none. A program has a star.
func (tr *transcript) who(e proto.Entrant) string {
	if e.Bot != 0 {
		return fmt.Sprint("bot", ordinal(&tr.bots, e.ID))
	}
	return cmp.Or(e.ID, "("+e.Name+")") + cond(e.Program, "*")
}

// nameOf names a round r1, r2 and so on. A match that has no round's id is m1, m2.
func (tr *transcript) nameOf(id uuid.UUID) string {
	switch n := int(id[1]); id {
	case uuid.Nil:
		return ""
	case roundID(n):
		return fmt.Sprint("r", n)
	default:
		return fmt.Sprint("m", ordinal(&tr.matches, id))
	}
}

// idOf undoes who and nameOf, and leaves other text as it is.
func (tr *transcript) idOf(name string) string {
	var n int
	if _, err := fmt.Sscanf(name, "bot%d", &n); err == nil {
		return tr.bots[n-1]
	}
	if _, err := fmt.Sscanf(name, "r%d", &n); err == nil {
		return roundID(n).String()
	}
	return name
}

func ordinal[T comparable](met *[]T, v T) int {
	if !slices.Contains(*met, v) {
		*met = append(*met, v)
	}
	return slices.Index(*met, v) + 1
}

func cond(ok bool, text string) string {
	if ok {
		return text
	}
	return ""
}

func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(w string) bool { return w == "" }), " ")
}

func tags(all ...string) string {
	return join(all, "", func(tag string) string { return cond(tag != "", ":"+tag) })
}

// field is empty for a zero value, and the bare name for true.
func field(name string, value any) string {
	if set, isBool := value.(bool); isBool {
		return cond(set, name)
	}
	return cond(!reflect.ValueOf(value).IsZero(), fmt.Sprint(name, "=", value))
}

func optional(name string, value *int) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(name, "=", *value)
}

func join[T any](all []T, separator string, text func(T) string) string {
	texts := make([]string, len(all))
	for i, v := range all {
		texts[i] = text(v)
	}
	return strings.Join(texts, separator)
}

func bracket[T any](all []T, text func(T) string) string {
	return cond(len(all) > 0, "["+join(all, " ", text)+"]")
}

func list[T any](name string, all []T, text func(T) string) string {
	return field(name, bracket(all, text))
}

func seats(name string, all []int) string { return field(name, cond(len(all) > 0, fmt.Sprint(all))) }
