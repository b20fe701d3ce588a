package engine

const (
	tablePerfectAttack = 10

	// The combo multiplier works in quarters of a row, which are rounded down
	// only once late garbage has multiplied them too.
	quarters = 4

	// maxAttack bounds the attacks that grow with time or with a chain. It is
	// many fields' worth, and little enough for a replay to hold.
	maxAttack = 1000
)

var (
	// baseAttack is indexed by spin, then by lines.
	baseAttack = [...][5]int{
		NoSpin:   {0, 0, 1, 2, 4},
		MiniSpin: {0, 0, 1, 2, 4},
		FullSpin: {0, 2, 4, 6},
	}
	// The rest are indexed by combo: what "guideline" adds, and the least that
	// "multiplier" sends.
	comboBonus = [...]int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}
	comboFloor = [...]int{0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3}
)

// AttackOf returns the garbage rows that a lock earns, before cancelling. It
// leaves out what depends on the game: a surge, the dig bonus and late garbage.
func (r *Rules) AttackOf(l Lock) int { return r.tableAttack(l)/quarters + r.bonusOf(l) }

// SurgeOf returns the rows that ending a back-to-back chain of that length
// earns, before late garbage.
func (r *Rules) SurgeOf(chain int) int {
	if r.SurgeAt == 0 || chain < r.SurgeAt {
		return 0
	}
	return min(chain-1, maxAttack)
}

// tableAttack returns what the attack table gives, in quarters of a row.
func (r *Rules) tableAttack(l Lock) int {
	rows := baseAttack[l.Spin][l.Lines()]
	if r.Attack == "plain" {
		return quarters * rows
	}
	if l.BackToBack {
		rows++
	}
	perfect := l.Perfect && r.PerfectAttack == 0
	if r.Attack == "guideline" {
		if perfect {
			return quarters * tablePerfectAttack
		}
		return quarters * (rows + lookup(comboBonus[:], l.Combo))
	}
	attack := max(rows*(quarters+l.Combo), quarters*lookup(comboFloor[:], l.Combo))
	if perfect {
		attack += quarters * tablePerfectAttack
	}
	return attack
}

func (r *Rules) bonusOf(l Lock) int {
	if !l.Perfect {
		return 0
	}
	return r.PerfectAttack
}

// earn notes in l the rows that it earns, given the length of the chain that it
// ended and whether it removed garbage.
func (g *Game) earn(l *Lock, ended int, dug bool) {
	r := g.Rules
	l.Surge = g.late(quarters * r.SurgeOf(ended))
	l.Bonus = g.late(quarters * r.bonusOf(*l))
	l.Attack = l.Surge + g.late(r.tableAttack(*l)) + l.Bonus
	if dug && l.skilled() {
		l.Attack += r.DigBonus
	}
}

// late turns quarters into rows, multiplied for how long the game has lasted.
func (g *Game) late(attack int) int {
	const whole = 1000
	growth := g.Rules.LateGrowth * g.secondsPast(g.Rules.LateAfter)
	if growth == 0 {
		return attack / quarters
	}
	return min(attack*(whole+growth)/(whole*quarters), maxAttack)
}

// attacks divides what l earned into the attacks that it makes, in order: the
// surge's three, the clear's own and the bonus. Most are 0.
func (l Lock) attacks() [5]int {
	third := (l.Surge + 1) / 3 // to the nearest row
	return [...]int{third, third, l.Surge - 2*third, l.Attack - l.Surge - l.Bonus, l.Bonus}
}

// Sends divides l.Sent into the attacks to deliver, each with its own hole.
// Those that were cancelled, or never made, are 0.
func (l Lock) Sends() [5]int {
	sends, cancelled := l.attacks(), l.Attack-l.Sent
	for i, rows := range sends {
		sends[i] = max(rows-cancelled, 0)
		cancelled = max(cancelled-rows, 0)
	}
	return sends
}
