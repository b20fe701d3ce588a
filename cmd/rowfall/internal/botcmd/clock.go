package botcmd

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
)

const (
	pingEvery    = time.Second
	clockSamples = 8
)

// A clock estimates the room's clock, over one connection.
type clock struct {
	opened  time.Time
	samples []sample // the latest, oldest first
}

type sample struct {
	roundTrip time.Duration
	at        time.Time // when the room's clock is taken to have read ticks
	ticks     int
}

// ping returns a ping that carries its own time.
func (c *clock) ping(now time.Time) *proto.Ping {
	return &proto.Ping{ID: strconv.AppendInt(nil, now.Sub(c.opened).Microseconds(), 10)}
}

func (c *clock) pong(p *proto.Pong, now time.Time) {
	var sent int64
	if json.Unmarshal(p.ID, &sent) != nil {
		return
	}
	roundTrip := now.Sub(c.opened) - time.Duration(sent)*time.Microsecond
	c.samples = append(c.samples, sample{roundTrip, now.Add(-roundTrip / 2), p.Clock})
	c.samples = c.samples[max(len(c.samples)-clockSamples, 0):]
}

// tick returns a running round's tick, once a pong has come. It goes by the
// quickest ping, which had the least room to be delayed one way only.
func (c *clock) tick(t *proto.Timing, now time.Time) (tick int, ok bool) {
	if len(c.samples) == 0 {
		return 0, false
	}
	best := slices.MinFunc(c.samples, func(a, b sample) int { return cmp.Compare(a.roundTrip, b.roundTrip) })
	ticks := best.ticks + int(now.Sub(best.at)*engine.TickRate/time.Second)
	return max(ticks-t.Origin, t.Held), true
}
