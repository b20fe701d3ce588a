package bracket

import (
	"fmt"
	"slices"

	"github.com/rowfall/rowfall/proto"
)

func (b *Bracket) drawSingle(thirdPlace bool) {
	seats := seeded(b.Entrants)
	var losers []Side
	round := 1
	for ; len(seats) > 2; round++ {
		stage := plainRound(round)
		switch len(seats) {
		case 8:
			stage.Name = "Quarterfinals"
		case 4:
			stage.Name, stage.Weight = "Semifinals", Semifinal
		}
		seats, losers = b.addStage(stage, seats)
	}
	if thirdPlace && b.Entrants >= 4 {
		b.addStage(Stage{Part: proto.PartThird, Round: 1, Name: "Third place", Weight: Semifinal}, losers)
	}
	b.addStage(Stage{Part: proto.PartMain, Round: round, Name: "Final", Weight: Final}, seats)
}

func (b *Bracket) drawDouble() {
	seats := seeded(b.Entrants)
	unbeaten, beaten := b.addStage(winnersRound(1, len(seats) == 2), seats)
	// Each turn halves the losers' bracket, and then has it meet the next who drop into it.
	for drop := 1; len(unbeaten) > 1; drop++ {
		last := len(unbeaten) == 2
		var dropped []Side
		beaten, _ = b.addStage(losersRound(2*drop-1, false), beaten)
		unbeaten, dropped = b.addStage(winnersRound(drop+1, last), unbeaten)
		beaten, _ = b.addStage(losersRound(2*drop, last), interleave(crossed(drop, dropped), beaten))
	}
	final := Stage{Part: proto.PartFinal, Round: 1, Name: "Grand final", Weight: Final}
	winner, loser := b.addStage(final, interleave(unbeaten, beaten))
	// The reset is played only if the second seat won, so this keeps both in their seats.
	reset := Stage{Part: proto.PartFinal, Round: 2, Name: "Grand final reset", Weight: Final}
	b.addStage(reset, interleave(loser, winner))
}

// isNeedlessReset reports whether m is the reset of a grand final that has settled the
// matter: any but one in which the winners' bracket's champion lost for the first time.
func (b *Bracket) isNeedlessReset(m Match) bool {
	stage := b.Stages[m.Stage]
	if stage.Part != proto.PartFinal || stage.Round != 2 {
		return false
	}
	final := b.Matches[m.Sides[0].From.Match]
	return final.Result != nil && (final.Result.Winner != 1 || final.has(Nobody))
}

func plainRound(round int) Stage {
	return Stage{Part: proto.PartMain, Round: round, Name: fmt.Sprintf("Round %d", round)}
}

func winnersRound(round int, last bool) Stage {
	if last {
		return Stage{Part: proto.PartMain, Round: round, Name: "Winners' final", Weight: Semifinal}
	}
	return Stage{Part: proto.PartMain, Round: round, Name: fmt.Sprintf("Winners' round %d", round)}
}

func losersRound(round int, last bool) Stage {
	if last {
		return Stage{Part: proto.PartLosers, Round: round, Name: "Losers' final", Weight: Semifinal}
	}
	return Stage{Part: proto.PartLosers, Round: round, Name: fmt.Sprintf("Losers' round %d", round)}
}

// addStage adds a stage in which the seats meet two by two, and returns those that it fills.
func (b *Bracket) addStage(stage Stage, seats []Side) (winners, losers []Side) {
	for pair := range slices.Chunk(seats, 2) {
		match := len(b.Matches)
		b.Matches = append(b.Matches, Match{Stage: len(b.Stages), Sides: [2]Side(pair)})
		winners = append(winners, Side{Entrant: Unknown, From: &Source{Match: match}})
		losers = append(losers, Side{Entrant: Unknown, From: &Source{Match: match, Loser: true}})
	}
	b.Stages = append(b.Stages, stage)
	return winners, losers
}

// seeded returns the first round's seats, such that the top seeds meet as late as
// they can. Nobody takes the seeds that are left over, which gives the top ones byes.
func seeded(entrants int) []Side {
	seats := []Side{{Entrant: 0}}
	for len(seats) < entrants {
		opponents := make([]Side, len(seats))
		for i, seat := range seats {
			opponents[i].Entrant = 2*len(seats) - 1 - seat.Entrant
			if opponents[i].Entrant >= entrants {
				opponents[i].Entrant = Nobody
			}
		}
		seats = interleave(seats, opponents)
	}
	return seats
}

// crossed reorders those who drop into the losers' bracket, away from those whom they
// have beaten. The first to drop are reversed, and the second have their halves
// swapped. Later ones are reversed, while there are more than two.
func crossed(drop int, seats []Side) []Side {
	switch {
	case drop == 2:
		half := len(seats) / 2
		return slices.Concat(seats[half:], seats[:half])
	case drop == 1 || len(seats) > 2:
		slices.Reverse(seats)
	}
	return seats
}

func interleave(first, second []Side) []Side {
	seats := make([]Side, 0, 2*len(first))
	for i := range first {
		seats = append(seats, first[i], second[i])
	}
	return seats
}
