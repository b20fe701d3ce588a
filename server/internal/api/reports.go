package api

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	maxReports    = 1000
	maxOwnReports = 20
	evidenceLines = 10 // the reported one, and those that led to it
)

var (
	errNoLine     = proto.Refuse(proto.CodeNotFound, "no_line", "The room no longer has that line. Report a later one, or the player.")
	errNotInRound = proto.Refuse(proto.CodeNotFound, "not_in_round", "That player did not play in that round.")
	errOneself    = proto.Refuse(proto.CodeBadMessage, "oneself", "That is you.")
	errReports    = proto.Refuse(proto.CodeRateLimited, "too_many_reports", "Too many reports are waiting for a moderator. Try again later.")
	errNoReport   = proto.Refuse(proto.CodeNotFound, "no_report", "There is no such report. Another moderator may have closed it.")
)

// Reports takes players' reports to the moderators. The evidence is never the reporter's word.
type Reports struct {
	Store    *store.Store
	Accounts *account.Book
	Hub      *hub.Hub
	Limits   *limit.Table
	Journal  *Journal
}

// Make takes a report. One from a room must be served on that room's node.
func (a *Reports) Make(r *route.Request) (err error) {
	var asked proto.NewReport
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	player, err := otherPlayer(r, asked.Player)
	if err != nil {
		return err
	}
	report := proto.Report{ID: uuid.NewString(), Kind: proto.ReportName, MadeAt: time.Now(), Reporter: proto.Named{ID: r.Caller.ID}}
	report.Player.ID = player
	report.Comment, err = note(asked.Comment)
	if err := cmp.Or(err, a.Limits.Spend(r.Caller.From, limit.Report)); err != nil {
		return err
	}
	switch {
	case asked.Round != uuid.Nil:
		err = a.attachRound(r, &report, asked.Round)
	case r.PathValue("code") != "":
		err = a.attachRoom(r, &report, asked.Line)
	case asked.Line != 0:
		err = errNoLine
	default:
		report.Player.Name, err = a.Store.PlayerName(r.Context(), player)
	}
	if err != nil {
		return missing(err, errNoPlayer)
	}
	if err = a.Store.AddReport(r.Context(), report, maxReports, maxOwnReports); errors.Is(err, store.ErrFull) {
		return errReports
	}
	return missing(err, errNoPlayer)
}

// otherPlayer returns an id in its one spelling.
func otherPlayer(r *route.Request, typed string) (string, error) {
	switch id, err := uuid.Parse(typed); {
	case err != nil:
		return "", errNoPlayer
	case id.String() == r.Caller.ID:
		return "", errOneself
	default:
		return id.String(), nil
	}
}

func (a *Reports) attachRound(r *route.Request, report *proto.Report, id uuid.UUID) error {
	round, err := a.Store.Round(r.Context(), id, r.Caller.ID)
	if err != nil {
		return missing(err, errNoRound)
	}
	i := slices.IndexFunc(round.Standings, func(s proto.Standing) bool { return s.ID == report.Player.ID })
	if i < 0 {
		return errNotInRound
	}
	report.Kind, report.Round, report.Player.Name = proto.ReportRound, id, round.Standings[i].Name
	return nil
}

func (a *Reports) attachRoom(r *route.Request, report *proto.Report, line int) error {
	seen, err := a.Hub.Testify(r.PathValue("code"), r.Caller.ID, report.Player.ID)
	if err != nil {
		return err
	}
	report.Reporter.Name, report.Player.Name = seen.Reporter, seen.Player
	switch {
	case line == 0 && seen.Player == "":
		return errNoPlayer
	case line == 0:
		return nil
	}
	chat := seen.Chat
	i := slices.IndexFunc(chat, func(c proto.Chat) bool { return c.N == line && c.From == report.Player.ID })
	if i < 0 {
		return errNoLine
	}
	report.Kind, report.Player.Name, report.Chat = proto.ReportChat, chat[i].Name, chat[max(i+1-evidenceLines, 0):i+1]
	return nil
}

// List answers with the open reports.
func (a *Reports) List(r *route.Request) (proto.ReportList, error) {
	list, err := a.Store.Reports(r.Context())
	return proto.ReportList{Reports: list}, err
}

// Close ends a report, whatever was done about it.
func (a *Reports) Close(r *route.Request) error {
	id := r.PathID().String()
	player, err := a.Store.Reported(r.Context(), id)
	if err := cmp.Or(missing(err, errNoReport), outranks(r, a.Accounts, player)); err != nil {
		return err
	}
	if err = a.Store.CloseReport(r.Context(), id); err == nil {
		a.Journal.did(r, "close_report", player, "")
	}
	return missing(err, errNoReport)
}
