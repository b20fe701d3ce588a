package engine

const perfectAttack = 10

var (
	// baseAttack is indexed by spin, then by lines.
	baseAttack = [...][5]int{
		NoSpin:   {0, 0, 1, 2, 4},
		MiniSpin: {0, 0, 1},
		FullSpin: {0, 2, 4, 6},
	}
	// The rest are indexed by combo: what "guideline" adds, and the least that
	// "multiplier" sends.
	comboBonus = [...]int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}
	comboFloor = [...]int{0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3}
)

// AttackOf returns the garbage rows that a lock earns, before cancelling.
func (r *Rules) AttackOf(l Lock) int {
	rows := baseAttack[l.Spin][l.Lines()]
	if r.Attack == "plain" {
		return rows
	}
	if l.BackToBack {
		rows++
	}
	if r.Attack == "guideline" {
		if l.Perfect {
			return perfectAttack
		}
		return rows + lookup(comboBonus[:], l.Combo)
	}
	rows = max(rows*(4+l.Combo)/4, lookup(comboFloor[:], l.Combo))
	if l.Perfect {
		rows += perfectAttack
	}
	return rows
}
