// Package loadtest is `rowfall loadtest`: players who really play, over real
// sockets, and a report of what they met.
package loadtest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"time"

	"github.com/rowfall/rowfall/proto"
)

const (
	maxClients  = 50_000
	maxDuration = 24 * time.Hour
)

// Command is `rowfall loadtest`.
type Command struct {
	URL        string        `arg:"" optional:"" default:"http://127.0.0.1:8080" help:"A server of your own (default: ${default}). Start it with --exempt-networks for this machine."`
	Players    int           `default:"100" help:"How many play."`
	RoomSize   int           `default:"2" help:"Players in each room."`
	Spectators int           `default:"0" help:"How many watch, spread over the rooms."`
	Duration   time.Duration `default:"30s" help:"How long to measure, once everybody plays."`
	JSON       bool          `help:"Print the report as JSON."`

	JSONClients      bool `help:"Speak the JSON subprotocol, and not the binary one."`
	SpectatorsByCode bool `help:"Let spectators join by the room's code, and not by its watch link."`

	// Via, if set, is where the sockets go, while rooms are made and metrics read at URL.
	Via string `placeholder:"URL" help:"Connect through another node or a proxy, to measure the hop."`
}

// Validate is called by the parser.
func (c *Command) Validate() error {
	for _, address := range []string{c.URL, cmp.Or(c.Via, c.URL)} {
		if u, err := url.Parse(address); err != nil || u.Host == "" {
			return fmt.Errorf("a server's address must look like http://127.0.0.1:8080, not %q", address)
		}
	}
	switch {
	case c.RoomSize < 2 || c.RoomSize > proto.MaxSeats:
		return fmt.Errorf("--room-size must be from 2 to %d", proto.MaxSeats)
	case c.Players < c.RoomSize || c.Players%c.RoomSize != 0:
		return fmt.Errorf("--players must be a multiple of --room-size, which is %d", c.RoomSize)
	case c.Spectators < 0 || c.Players+c.Spectators > maxClients:
		return fmt.Errorf("--spectators must be at least 0, and with --players at most %d", maxClients)
	case c.Duration < time.Second || c.Duration > maxDuration:
		return fmt.Errorf("--duration must be from 1s to %v", maxDuration)
	}
	return nil
}

// Run prints the report. It fails if the run does not count.
func (c *Command) Run(ctx context.Context) error {
	report, err := c.Measure(ctx, os.Stderr)
	if err != nil {
		return err
	}
	if c.JSON {
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		err = out.Encode(report)
	} else {
		err = report.print(os.Stdout)
	}
	if err == nil && !report.Valid {
		err = errors.New("the run is invalid: " + report.Invalid)
	}
	return err
}

// Measure runs the test, and draws its progress.
func (c *Command) Measure(ctx context.Context, progress io.Writer) (*Report, error) {
	run := &Run{URL: c.URL, Players: c.Players, Spectators: c.Spectators, Duration: c.Duration, Progress: progress}
	report, err := run.Measure(ctx, c.Connect)
	return report, withAdvice(ctx, err)
}

// Connect makes the rooms and fills them. It is for [Run.Measure].
func (c *Command) Connect(ctx context.Context, run *Run) ([]Actor, error) {
	rooms, err := MakeRooms(ctx, c.URL, c.Players/c.RoomSize, c.RoomSize, "")
	if err != nil {
		return nil, err
	}
	plan := Plan{Rooms: rooms, Route: Route{URL: cmp.Or(c.Via, c.URL), JSON: c.JSONClients}, ByCode: c.SpectatorsByCode}
	return plan.Connect(ctx, run)
}
