package bracket

import "github.com/rowfall/rowfall/proto"

// Decide gives a match its result, or corrects it. Later matches lose theirs if their
// entrants change, and only then. An error is a [*proto.Error], and nothing has changed.
func (b *Bracket) Decide(match int, r Result) error {
	if err := b.checkContested(match); err != nil {
		return err
	}
	if r.Winner != 0 && r.Winner != 1 && r.Winner != Nobody {
		return proto.Refuse(proto.CodeNotNow, "winner_not_in_match", "the winner must be one of that match's entrants")
	}
	b.record(match, &r)
	return nil
}

// Reopen drops any result that a match has, so that it is played afresh, and otherwise acts
// as [Bracket.Decide]. If an entrant has withdrawn since, the match is a walkover at once.
func (b *Bracket) Reopen(match int) error {
	if err := b.checkContested(match); err != nil {
		return err
	}
	b.record(match, b.unplayed(b.Matches[match]))
	return nil
}

func (b *Bracket) record(match int, r *Result) {
	b.Matches[match].Result = r
	// Nothing follows from a result in a round robin, which has the most matches by far.
	if b.Format != proto.RoundRobin {
		b.settle()
	}
}

func (b *Bracket) checkContested(match int) error {
	switch {
	case match < 0 || match >= len(b.Matches):
		return proto.Refuse(proto.CodeNotNow, "no_bracket_match", "there is no such match")
	case b.Matches[match].has(Nobody):
		return proto.Refuse(proto.CodeNotNow, "match_is_bye", "that match is a bye")
	case b.Matches[match].has(Unknown):
		return proto.Refuse(proto.CodeNotNow, "entrants_unknown", "that match's entrants are not both known yet")
	}
	return nil
}

// Withdraw has an entrant lose each match that is not yet decided, as soon as its opponent is known.
func (b *Bracket) Withdraw(entrant int, disqualified bool) {
	if b.Withdrawn == nil {
		b.Withdrawn = map[int]bool{}
	}
	b.Withdrawn[entrant] = disqualified
	b.settle()
}

// Readmit undoes [Bracket.Withdraw], and reopens the matches that it cost the entrant.
func (b *Bracket) Readmit(entrant int) {
	if !b.hasWithdrawn(entrant) {
		return
	}
	delete(b.Withdrawn, entrant)
	b.EndedEarly = false
	for i, m := range b.Matches {
		if m.Result == nil || !m.has(entrant) || m.winner() == entrant {
			continue
		}
		if m.Result.How == proto.DecisionWalkover || m.Result.How == proto.DecisionBye {
			b.Matches[i].Result = nil
		}
	}
	b.settle()
}

// settle works out all that follows from the results so far. One pass does it,
// as a match is only ever filled from earlier ones.
func (b *Bracket) settle() {
	for i := range b.Matches {
		m := &b.Matches[i]
		for side, entrant := range b.entrantsDue(*m) {
			if m.Sides[side].Entrant != entrant {
				m.Sides[side].Entrant = entrant
				m.Result = nil
			}
		}
		if m.Result == nil {
			m.Result = b.unplayed(*m)
		}
	}
	if b.Format == proto.Swiss && b.Over() {
		b.pairNextRound()
	}
}

// entrantsDue returns who belongs in a match, by the results of those that it is filled from.
func (b *Bracket) entrantsDue(m Match) [2]int {
	if b.isNeedlessReset(m) {
		return [2]int{Nobody, Nobody}
	}
	var due [2]int
	for i, side := range m.Sides {
		switch {
		case side.From == nil:
			due[i] = side.Entrant
		case side.From.Loser:
			due[i] = b.Matches[side.From.Match].loser()
		default:
			due[i] = b.Matches[side.From.Match].winner()
		}
	}
	return due
}

// unplayed returns the result of a bye or a walkover, and nil for any other match.
func (b *Bracket) unplayed(m Match) *Result {
	if m.has(Unknown) {
		return nil
	}
	winner := Nobody
	for i, side := range m.Sides {
		if side.Entrant == Nobody || b.hasWithdrawn(side.Entrant) {
			continue
		}
		if winner != Nobody {
			return nil
		}
		winner = i
	}
	if m.has(Nobody) {
		return &Result{Winner: winner, How: proto.DecisionBye}
	}
	return &Result{Winner: winner, How: proto.DecisionWalkover}
}
