package harness

import (
	"strings"
	"sync"
)

// A Transcript collects what is written, and can be read meanwhile.
type Transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (tr *Transcript) Write(p []byte) (int, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.Write(p)
}

func (tr *Transcript) String() string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.text.String()
}

// Contains reports whether text has been written.
func (tr *Transcript) Contains(text string) bool { return strings.Contains(tr.String(), text) }
