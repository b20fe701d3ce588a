package deploy

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

// One target stands for all: the others differ in GOOS and GOARCH, and cannot be run here.
func TestDist(t *testing.T) {
	t.Parallel()
	dir, name := t.TempDir(), "rowfall_v1.2.3_"+runtime.GOOS+"_"+runtime.GOARCH
	run(t, command(t, "make", "-C", "..", "dist", "DIST="+dir, "VERSION=v1.2.3", "TARGETS="+runtime.GOOS+"/"+runtime.GOARCH))

	archive := filepath.Join(dir, name+".tar.gz")
	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(shipped(t, archive))), name)
	if got := shipped(t, filepath.Join(dir, "SHA256SUMS")); got != want {
		t.Errorf("the checksums are %q, not %q", got, want)
	}
	run(t, command(t, "tar", "-C", dir, "-xzf", archive, name+"/rowfall", name+"/LICENSE", name+"/README.md"))
	released := filepath.Join(dir, name, "rowfall")
	if got := run(t, command(t, released, "version")); got != "rowfall v1.2.3\n" {
		t.Errorf("the binary says %q", got)
	}
	info, err := buildinfo.ReadFile(released)
	harness.Check(t, err)
	if !strings.Contains(info.String(), "CGO_ENABLED=0") {
		t.Errorf("it was built with cgo:\n%s", info)
	}
}
