// Package surface holds the test that nothing is taken back which a release gave
// its users to build on: the exported Go API, the commands with their flags, the
// routes, the metrics and the migrations.
//
// Each file in testdata lists that for one release, a promise a line, and never
// changes. `make record` writes a new one.
package surface

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

var source = flag.String("source", "../..", "the `folder` that -binary was built from")

func TestMain(m *testing.M) { harness.Main(m) }

// list returns what a release promises, sorted.
func list(t *testing.T, source, binary string) []string {
	server := harness.Launch{Binary: binary}.ServeLoopback(t).Site
	lines := slices.Concat(goAPI(t, source), commands(t, binary), routes(t, source, server), metrics(server), migrations(t, source))
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestNoReleasedPromiseIsTakenBack(t *testing.T) {
	today := list(t, "../..", harness.Binary(t))
	releases, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(releases) == 0 {
		t.Fatalf("no release is listed: %v", err)
	}
	for _, release := range releases {
		listing, err := os.ReadFile(release)
		harness.Check(t, err)
		for promise := range strings.Lines(string(listing)) {
			if promise = strings.TrimSpace(promise); !slices.Contains(today, promise) {
				t.Errorf("%s has what is now gone or changed: %s", release, promise)
			}
		}
	}
}

func TestRecordTheSurface(t *testing.T) {
	binary, file := harness.Recording(t)
	lines := list(t, *source, binary)
	for _, kind := range []string{"go", "command", "route", "metric", "migration"} {
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, kind+" ") }) {
			t.Fatalf("the listing has no %s", kind)
		}
	}
	harness.Check(t, os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
}
