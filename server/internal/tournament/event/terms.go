package event

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/text"
	"github.com/rowfall/rowfall/server/internal/tournament/bracket"
)

const (
	// DefaultNoShowSeconds is for terms that name none.
	DefaultNoShowSeconds = 300

	defaultSize = 64
	maxFirstTo  = 99
	maxNotice   = 90 * day // between now and the start
)

var formats = []proto.TournamentFormat{proto.SingleElimination, proto.DoubleElimination, proto.RoundRobin, proto.Swiss}

func defaultSettings() proto.Settings {
	s, _ := proto.ParseSettings(proto.DefaultSettings(), []byte(`{"refereed":true,"pause_on_drop":true}`)) // they are valid
	return s
}

// SetTerms replaces the terms, and changes the settings that asked names. A size
// of 0 is the default, or as many as asked has entrants. It does not enter those.
func (e *Event) SetTerms(asked *proto.NewTournament, now time.Time) (err error) {
	t := asked.TournamentTerms
	if t.Name, err = text.Title(t.Name); err != nil {
		return proto.InField("name", err)
	}
	if t.Name == "" {
		return proto.InField("name", proto.Refuse(proto.CodeBadName, "tournament_name_needed", "A tournament needs one, with at least one visible character."))
	}
	entrants := len(e.Entrants) + len(asked.Entrants)
	t.Size = cmp.Or(t.Size, max(defaultSize, entrants))
	if err := cmp.Or(e.need(proto.TournamentSignUp), checkTerms(&t, entrants), e.checkStart(t.StartsAt, now)); err != nil {
		return err
	}
	settings, err := proto.ParseSettings(e.Settings, asked.Settings)
	switch {
	case err != nil:
		return err
	case settings.Seats != 2 || settings.Teams != 1:
		return proto.Refuse(proto.CodeBadSettings, "tournament_not_duels",
			"a tournament's matches are duels, so in its settings mode must be match, seats 2 and teams 1")
	}
	e.Terms, e.Settings = t, settings
	return nil
}

func checkTerms(t *proto.TournamentTerms, entrants int) error {
	most := proto.MaxEntrants
	if t.Format == proto.RoundRobin {
		most = proto.MaxRoundRobinEntrants
	}
	eliminates := t.Format == proto.SingleElimination || t.Format == proto.DoubleElimination
	switch {
	case !slices.Contains(formats, t.Format):
		return proto.Refuse(proto.CodeBadSettings, "bad_format", `format must be {formats}, not "{value}"`,
			"formats", fmt.Sprintf("%s, %s, %s or %s", formats[0], formats[1], formats[2], formats[3]), "value", t.Format)
	case entrants > most:
		return proto.Refuse(proto.CodeBadSettings, "too_many_entrants", "{field} can be at most {max} in the format {format}, not {count}",
			"field", "entrants", "max", most, "format", t.Format, "count", entrants)
	case t.ThirdPlace && t.Format != proto.SingleElimination:
		return proto.Refuse(proto.CodeBadSettings, "third_place_misplaced", "third_place is for single elimination")
	case t.Rounds != 0 && t.Format != proto.Swiss:
		return proto.Refuse(proto.CodeBadSettings, "swiss_rounds_misplaced", "swiss_rounds is for a Swiss tournament")
	case !eliminates && (t.SemifinalFirstTo != 0 || t.FinalFirstTo != 0):
		return proto.Refuse(proto.CodeBadSettings, "finals_misplaced", "semifinal_first_to and final_first_to are for the elimination formats")
	}
	return cmp.Or(
		within("size", t.Size, max(entrants, 2), most),
		within("no_show_seconds", t.NoShowSeconds, proto.MinNoShowSeconds, proto.MaxNoShowSeconds),
		within("swiss_rounds", t.Rounds, 0, proto.MaxSwissRounds),
		within("semifinal_first_to", t.SemifinalFirstTo, 0, maxFirstTo),
		within("final_first_to", t.FinalFirstTo, 0, maxFirstTo),
	)
}

func (e *Event) checkStart(at *time.Time, now time.Time) error {
	unchanged := at != nil && e.Terms.StartsAt != nil && at.Equal(*e.Terms.StartsAt)
	if at != nil && !unchanged && (at.Before(now) || at.After(now.Add(maxNotice))) {
		return proto.Refuse(proto.CodeBadSettings, "start_out_of_range", "{field} must be within the next {days} days, not {value}",
			"field", "starts_at", "days", int(maxNotice/day), "value", at.Format(time.RFC3339))
	}
	return nil
}

func within(field string, value, low, high int) error {
	if value < low || value > high {
		return proto.Refuse(proto.CodeBadSettings, "out_of_range", "{field} must be a whole number from {min} to {max}, not {value}",
			"field", field, "min", low, "max", high, "value", value)
	}
	return nil
}

func (e *Event) firstTo(stage bracket.Stage) int {
	switch t := &e.Terms; stage.Weight {
	case bracket.Final:
		return cmp.Or(t.FinalFirstTo, t.SemifinalFirstTo, e.Settings.FirstTo)
	case bracket.Semifinal:
		return cmp.Or(t.SemifinalFirstTo, e.Settings.FirstTo)
	default:
		return e.Settings.FirstTo
	}
}
