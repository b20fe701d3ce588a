package harness

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var (
	recordedBinary = flag.String("binary", "", "the rowfall `command` that the TestRecord tests drive, in place of today's")
	recordTo       = flag.String("record", "", "the new `path` at which a TestRecord test keeps what it writes")
)

// Recording is for a test that writes a fixture. It returns the binary to drive
// and a path at which nothing is yet. Unless `make record` names them, they are
// today's binary and a temporary path, which keeps the recorder in working order.
func Recording(t *testing.T) (binary, path string) {
	t.Helper()
	if *recordTo == "" {
		return Binary(t), filepath.Join(t.TempDir(), "recorded")
	}
	if _, err := os.Lstat(*recordTo); err == nil || *recordedBinary == "" {
		t.Fatalf("recording needs -binary, and %s must not exist: a fixture is never replaced", *recordTo)
	}
	return *recordedBinary, *recordTo
}
