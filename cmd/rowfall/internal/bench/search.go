//go:build linux

package main

import (
	"context"
	"fmt"
	"log"

	"github.com/rowfall/rowfall/server"
)

const (
	searchName = "search"
	searchStep = 500
)

// search finds the most players in duels whose p99 is within a tick of the relay's, and
// says what stopped it. It steps up from the target's number, or down if that fails.
func search(measure func(players int) (relay, duels *result, err error)) (string, error) {
	most, limit := 0, ""
	for players := manyPlayers; players > 0 && players <= server.DefaultMaxConnections; {
		relay, duels, err := measure(players)
		if err != nil {
			return "", err
		}
		if why := shortfall(relay, duels); why == "" {
			most = players
			players += searchStep
		} else {
			limit = fmt.Sprintf("at %d %s", players, why)
			players -= searchStep
		}
		if most > 0 && limit != "" {
			break
		}
	}
	if limit == "" {
		limit = "the server takes no more sockets"
	}
	return fmt.Sprintf("%d; %s", most, limit), nil
}

// shortfall returns why a pair of runs does not hold the target, or nothing.
func shortfall(relay, duels *result) string {
	switch {
	case relay.invalid != "":
		return "the relay's run is invalid: " + relay.invalid
	case duels.invalid != "":
		return "the run is invalid: " + duels.invalid
	case duels.LatencyP99MS > relay.LatencyP99MS+tickMS:
		return fmt.Sprintf("the server is the limit: a p99 of %.1f ms with %.2f cores, and the relay's is %.1f ms",
			duels.LatencyP99MS, duels.cores(), relay.LatencyP99MS)
	}
	return ""
}

func measurePair(ctx context.Context, players int) (relay, game *result, err error) {
	log.Printf("%s: %d players", searchName, players)
	if relay, err = (benchCase{searchName, "", relayed(players)}).run(ctx); err != nil {
		return nil, nil, err
	}
	game, err = benchCase{searchName, *binary, onOneNode(duels(players), 1)}.run(ctx)
	return relay, game, err
}
