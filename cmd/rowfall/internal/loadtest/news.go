package loadtest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"sync"

	"github.com/rowfall/rowfall/proto"
)

// news is what a page needs of a [proto.Tournament].
type news struct {
	Revision int
	State    proto.TournamentState
	Matches  []pairing
}

type pairing struct {
	ID       string
	State    proto.PairingState
	Entrants []string // by seat, once both are known
	WatchKey string   `json:"watch_key"`
}

// maxAnswers is far more than are current at once.
const maxAnswers = 256

// A newsstand parses each answer once, for all the pages that are sent it. Parsing
// it for each would show as the server's latency.
type newsstand struct {
	mu     sync.Mutex
	parsed map[string]*news
}

func (s *newsstand) read(answer []byte) (*news, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := s.parsed[string(answer)]; n != nil {
		return n, nil
	}
	n, err := parseNews(answer)
	if err != nil {
		return nil, err
	}
	if s.parsed == nil || len(s.parsed) == maxAnswers {
		s.parsed = map[string]*news{}
	}
	s.parsed[string(answer)] = n
	return n, nil
}

// parseNews takes JSON, or that in gzip.
func parseNews(answer []byte) (n *news, err error) {
	var text io.Reader = bytes.NewReader(answer)
	if !bytes.HasPrefix(answer, []byte("{")) {
		if text, err = gzip.NewReader(text); err != nil {
			return nil, err
		}
	}
	n = new(news)
	return n, json.NewDecoder(text).Decode(n)
}
