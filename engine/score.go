package engine

const (
	softDropPoints = 1
	hardDropPoints = 2
	comboPoints    = 50
	linePoints     = 100 // under "lines" scoring, where nothing else scores

	perfectBackToBackQuadPoints = 3200
)

var (
	// clearPoints is indexed by spin, then by lines.
	clearPoints = [...][5]int{
		NoSpin:   {0, 100, 300, 500, 800},
		MiniSpin: {100, 200, 400, 800, 1600},
		FullSpin: {400, 800, 1200, 1600},
	}
	perfectPoints = [5]int{0, 800, 1200, 1800, 2000}
)

func (r *Rules) scoreOf(l Lock, level int) int {
	if r.Scoring == "lines" {
		return linePoints * l.Lines()
	}
	points := clearPoints[l.Spin][l.Lines()]
	if l.BackToBack {
		points += points / 2
	}
	points += comboPoints * l.Combo
	switch {
	case l.Perfect && l.BackToBack && l.Lines() == 4:
		points += perfectBackToBackQuadPoints
	case l.Perfect:
		points += perfectPoints[l.Lines()]
	}
	return points * level
}

func (g *Game) scoreDrop(rows, pointsPerRow int) {
	if g.Rules.Scoring == "guideline" {
		g.Score += rows * pointsPerRow
	}
}
