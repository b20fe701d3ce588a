package harness

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

var builds string // a folder that lasts as long as Main

// Main is the TestMain of a package that runs the rowfall command.
func Main(m *testing.M) {
	var err error
	builds, err = os.MkdirTemp("", "rowfall")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(builds) }()
	m.Run()
}

var (
	plainBuild = sync.OnceValues(func() (string, error) { return build("plain") })
	raceBuild  = sync.OnceValues(func() (string, error) { return build("race", "-race") })
)

// Binary returns the path of the rowfall command, built as its users build it.
func Binary(t *testing.T) string {
	t.Helper()
	path, err := plainBuild()
	Check(t, err)
	return path
}

// RaceBinary is Binary with the race detector, if the tests themselves have it.
func RaceBinary(t *testing.T) string {
	t.Helper()
	info, _ := debug.ReadBuildInfo()
	if !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return Binary(t)
	}
	path, err := raceBuild()
	Check(t, err)
	return path
}

func build(kind string, flags ...string) (string, error) {
	if builds == "" {
		panic("the package's TestMain must call harness.Main")
	}
	_, here, _, _ := runtime.Caller(0)
	source := filepath.Join(filepath.Dir(here), "..", "..", "cmd", "rowfall")
	// go test caches a result until something changes that the test imported or read.
	_ = filepath.WalkDir(source, func(string, fs.DirEntry, error) error { return nil })
	path := filepath.Join(builds, kind, "rowfall")
	args := slices.Concat([]string{"build", "-o", path}, flags, []string{source})
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
}
