package hub

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/limit"
)

var (
	roomsGauge       = prometheus.NewDesc("rowfall_rooms", "Open rooms on this node.", nil, nil)
	botsGauge        = prometheus.NewDesc("rowfall_bots", "Built-in bots in a seat.", nil, nil)
	connectionsGauge = prometheus.NewDesc("rowfall_connections", "Open sockets. Those with the role none have not joined, or are closing.", []string{"role"}, nil)
)

// census counts rooms and members when it is scraped, so its gauges cannot
// drift from the truth.
type census struct {
	hub      *Hub
	inCrowds func() int
}

func (c census) Describe(ch chan<- *prometheus.Desc) {
	ch <- roomsGauge
	ch <- botsGauge
	ch <- connectionsGauge
}

func (c census) Collect(ch chan<- prometheus.Metric) {
	var rooms, players, bots int
	spectators := c.inCrowds()
	for _, r := range c.hub.rooms() {
		r.do(func(*room.Output) {
			n := r.state.Census()
			rooms, players, spectators, bots = rooms+1, players+n.Players, spectators+n.Spectators, bots+n.Bots
		})
	}
	gauge := func(desc *prometheus.Desc, n int, labels ...string) {
		ch <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(n), labels...)
	}
	gauge(roomsGauge, rooms)
	gauge(botsGauge, bots)
	gauge(connectionsGauge, players, "player")
	gauge(connectionsGauge, spectators, "spectator")
	gauge(connectionsGauge, max(c.hub.limits.Held(limit.Connections)-players-spectators, 0), "none")
}
