package search

import (
	"math/bits"

	"github.com/rowfall/rowfall/engine"
)

// What a lock gains or costs, in points of value.
const (
	// AttackRow is the value of one row of attack.
	AttackRow = 130
	burn      = 190 // a clear that is not difficult
	wastedT   = 110 // a T that clears nothing by a full spin

	// Death is the cost of a lock that may end the game.
	Death = 100_000
)

// What a position gains or costs.
const (
	backToBack     = 90
	perHeight      = 20
	perDanger      = 22  // by the square of the rows above two fifths of the field
	perCavity      = 230 // an empty cell that is shut in
	perOverhang    = 90  // one that a piece could slide into
	perCover       = 18  // a cell that must go before a hole opens
	perStep        = 18  // between neighbouring columns
	perStepSquared = 5
	perEdge        = 8  // between a filled and an empty cell in a row
	perWellRow     = 45 // a row that lacks only the well's cell

	maxCover    = 6 // cells of one column that count
	maxWellRows = 8
)

// These are indexed by the rows that a T would clear in the slot.
var (
	slotValue     = [...]int{50, 170, 260}
	deepSlotValue = [...]int{-60, 0, 150, 300}
)

// A judge puts a value on locks and positions.
type judge struct {
	rules *engine.Rules
	style Style
	entry [2]int // the first and the last column that new pieces need
}

func newJudge(rules *engine.Rules, s Style) judge {
	// Waiting for an I or a T is too great a risk when it may be long in coming
	// and there is no telling when.
	if rules.Randomizer != "bag" && rules.Previews == 0 {
		s.Wells, s.Attacks = false, false
	}
	s.Spins = s.Spins && s.Attacks && rules.Spins == "t"
	cells := rules.Spawn(engine.I).Cells()
	return judge{rules: rules, style: s, entry: [2]int{cells[0].X, cells[3].X}}
}

// lock plays a landing on l, and adds what that earns.
func (j *judge) lock(l *line, at Landing) {
	lines := l.field.Place(at.Piece)
	if j.style.Spins && at.Piece.Kind == engine.T && (lines == 0 || at.Spin != engine.FullSpin) {
		l.earned -= wastedT
	}
	if lines > 0 {
		j.clear(l, lines, at.Spin)
	} else {
		rows := min(l.pending, j.rules.GarbageCap)
		l.combo, l.pending, l.risen = 0, l.pending-rows, l.risen+rows
	}
	if j.fatal(l, at.Piece, lines) {
		l.earned -= Death
	}
}

func (j *judge) clear(l *line, lines int, spin engine.Spin) {
	lock := engine.Lock{Cleared: uint8(below(lines)), Spin: spin, Combo: l.combo, Perfect: l.field.Empty()}
	difficult := j.rules.Difficult(lock)
	lock.BackToBack = difficult && l.backToBack > 0
	attack := j.rules.AttackOf(lock)
	if difficult {
		l.backToBack++
	} else {
		attack += j.rules.SurgeOf(l.backToBack)
		l.backToBack = 0
	}
	l.combo, l.pending = l.combo+1, max(l.pending-attack, 0)
	if j.style.Attacks {
		l.earned += AttackRow * attack
		if !difficult {
			l.earned -= burn
		}
	}
}

// fatal reports whether locking p may have ended the game.
func (j *judge) fatal(l *line, p engine.Piece, lines int) bool {
	for x := j.entry[0]; x <= j.entry[1]; x++ {
		if l.field.Height(x)+l.risen > j.rules.Height {
			return true
		}
	}
	if !j.rules.LockOut || lines > 0 {
		return false
	}
	c := p.Cells()
	return min(c[0].Y, c[1].Y, c[2].Y, c[3].Y)+l.risen >= j.rules.Height
}

// position returns the value of where l stands.
func (j *judge) position(l *line) (value int) {
	f := &l.field
	top := 0
	for x := range f.width {
		top = max(top, f.Height(x))
	}
	top += l.risen + l.pending
	danger := max(top-j.rules.Height*2/5, 0)
	value = -perHeight*top - perDanger*danger*danger

	if j.style.Attacks && l.backToBack > 0 {
		// A charged surge is as good as sent, so the chain is ended only in need.
		value += backToBack + AttackRow*j.rules.SurgeOf(l.backToBack)
	}
	if j.style.Spins {
		if t, ok := f.slot(); ok {
			// A slot that is ready is judged by what the spin will leave.
			after := *f
			lines := after.Place(t)
			if value += slotValue[lines]; lines == 2 {
				f = &after
			}
		}
	}
	if j.style.Spins && j.style.Triples {
		if t, ok := f.deepSlot(); ok {
			// Its cells would count as holes, so it is judged as if the T were in.
			after := *f
			value += deepSlotValue[after.Place(t)]
			f = &after
		}
	}
	return value + j.surface(f) - holes(f)
}

// surface values a flat stack, and perhaps one deep well in it.
func (j *judge) surface(f *Field) (value int) {
	well := -1
	if j.style.Wells {
		well = f.lowest()
	}
	const wall = ^uint64(0)
	full, left, last, edges := wall, wall, -1, 0
	for x, column := range f.columns[:f.width] {
		edges += bits.OnesCount64(left ^ column)
		left = column
		if x == well {
			continue
		}
		full &= column
		h := bits.Len64(column)
		if last >= 0 {
			step := max(h-last, last-h)
			value -= perStep*step + perStepSquared*step*step
		}
		last = h
	}
	value -= perEdge * (edges + bits.OnesCount64(left^wall))
	if well >= 0 {
		value += perWellRow * min(bits.TrailingZeros64(^(full>>uint(f.Height(well)))), maxWellRows)
	}
	return value
}

// holes returns the cost of the empty cells that have filled ones above them.
func holes(f *Field) (cost int) {
	for x, column := range f.columns[:f.width] {
		gaps := below(bits.Len64(column)) &^ column
		if gaps == 0 {
			continue
		}
		shut := gaps
		if x >= 2 {
			shut &= below(bits.Len64(f.columns[x-1] | f.columns[x-2]))
		}
		if x+2 < f.width {
			shut &= below(bits.Len64(f.columns[x+1] | f.columns[x+2]))
		}
		cover := bits.OnesCount64(column >> uint(bits.TrailingZeros64(gaps)))
		cost += perCavity*bits.OnesCount64(shut) + perOverhang*bits.OnesCount64(gaps&^shut) + perCover*min(cover, maxCover)
	}
	return cost
}
