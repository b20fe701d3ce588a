package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// Each is over twice what the largest round needs.
const (
	maxHead     = 256 << 10
	maxSettings = 8 << 10
	maxTime     = 80
)

type head struct {
	RulesVersion int             `json:"rules_version"`
	Settings     json.RawMessage `json:"settings"`
	Seed         []byte          `json:"seed"`
	PlayedAt     time.Time       `json:"played_at"`
	Result       proto.Result    `json:"result"`
}

// readHead measures before it decodes, since two bytes of a list can stand for
// a whole standing.
func readHead(text []byte) (*head, error) {
	if len(text) > maxHead {
		return nil, fmt.Errorf("its head has %d bytes, and may have %d", len(text), maxHead)
	}
	var sizes struct {
		PlayedAt timeSized `json:"played_at"`
		Result   struct {
			Standings    bySeat `json:"standings"`
			Winners      bySeat `json:"winners"`
			MatchWinners bySeat `json:"match_winners"`
		} `json:"result"`
	}
	if err := proto.Unmarshal(text, &sizes); err != nil {
		return nil, err
	}
	h := &head{}
	if err := proto.Unmarshal(text, h); err != nil {
		return nil, err
	}
	if len(h.Settings) > maxSettings {
		return nil, fmt.Errorf("its settings have %d bytes, and may have %d", len(h.Settings), maxSettings)
	}
	return h, nil
}

// timeSized refuses a long text, which the error for a bad time would quote twice.
type timeSized struct{}

func (*timeSized) UnmarshalJSON(text []byte) error {
	if len(text) > maxTime {
		return errors.New("its played_at is too long for a time")
	}
	return nil
}

var errCrowded = fmt.Errorf("its result lists more than %d players", proto.MaxSeats)

// bySeat counts a list's items, and keeps none. A key that comes twice counts twice.
type bySeat int

func (n *bySeat) UnmarshalJSON(list []byte) error {
	var items []skipped
	if err := json.Unmarshal(list, &items); err != nil {
		return errors.New("its result lacks a list")
	}
	*n += bySeat(len(items))
	if *n > proto.MaxSeats {
		return errCrowded
	}
	return nil
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
