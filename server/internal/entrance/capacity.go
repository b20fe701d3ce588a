package entrance

import (
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/limit"
)

// Capacity is how many sockets the server takes from newcomers.
type Capacity struct {
	Limits *limit.Table
	Max    int
}

// WithReserve returns how many sockets a server takes in all: a full one still
// lets players who dropped get back to their games.
func WithReserve(maxConnections int) int { return maxConnections + maxConnections/10 + 1 }

// full returns the refusal for a newcomer, once only that reserve is left.
func (c Capacity) full() error {
	if c.Limits.Held(limit.Connections) > c.Max {
		return limit.Full(limit.Connections)
	}
	return nil
}

// Load returns how busy the server is, as a [cluster.Node] tells the others.
func (c Capacity) Load() int {
	sockets := c.Limits.Held(limit.Connections)
	if sockets >= c.Max {
		return cluster.Full
	}
	return sockets + c.Limits.Held(limit.Rooms) + c.Limits.Held(limit.Bots)
}
