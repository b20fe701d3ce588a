// Package replaycmd is `rowfall replay`.
package replaycmd

import (
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto/replay"
)

// Command is `rowfall replay`.
type Command struct {
	Verify verify `cmd:"" help:"Play a replay through the engine, and check its recorded result."`
}

type verify struct {
	File string `arg:"" help:"The replay file."`
}

func (c *verify) Run() error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := replay.Read(file)
	if err == nil {
		err = r.Verify()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	res := &r.Result
	length := (time.Duration(res.Ticks) * time.Second / engine.TickRate).Round(100 * time.Millisecond)
	fmt.Printf("Verified round %s: %s, %v, played %s\n", res.Round, r.Settings.Mode, length, r.PlayedAt.Format(time.DateOnly))
	for _, s := range res.Standings {
		outcome := s.End.String()
		if slices.Contains(res.Winners, s.Seat) {
			outcome = "won"
		}
		// A file can hold any name, so it is quoted to keep it from the terminal.
		fmt.Printf("%3d. seat %d %q: %d pieces, %d lines, %d sent, score %d  %s\n",
			s.Place, s.Seat, s.Name, s.Pieces, s.Lines, s.Sent, s.Score, outcome)
	}
	if res.Void {
		fmt.Println("The round was declared void.")
	}
	return nil
}
