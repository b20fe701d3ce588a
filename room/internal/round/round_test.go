package round

import "testing"

func TestNextWorkIsTheFirstTickThatMatters(t *testing.T) {
	b, ada, ben := duel(t, `{}`)
	next := func() int { return b.NextWork(b.follows) }
	b.untilTick(4)
	equal(t, "when targets are renewed", next(), 30)
	b.quads(ada, 1)
	b.untilTick(30)
	equal(t, "when garbage falls due", next(), 35)
	b.untilTick(60)
	equal(t, "when a game trails as far as it may", next(), 60)

	b.act(ben)
	equal(t, "with an input waiting", next(), 0)
	b.wait(1)
	b.predicts[1] = false
	equal(t, "with a player who does not predict", next(), 0)
}
