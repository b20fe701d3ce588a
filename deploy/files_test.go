package deploy

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

// shipped returns a file with each old text, which must be there, replaced by the new.
func shipped(t *testing.T, file string, oldNew ...string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	harness.Check(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(string(data), oldNew[i]) {
			t.Fatalf("%s does not hold %q", file, oldNew[i])
		}
	}
	return strings.NewReplacer(oldNew...).Replace(string(data))
}

func write(t *testing.T, dir, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(dir, name)
	harness.Check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// matches returns the last group of each match. There must be one.
func matches(t *testing.T, pattern, text string) (found []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[len(match)-1])
	}
	if len(found) == 0 {
		t.Fatalf("nothing matches %s in:\n%s", pattern, text)
	}
	return found
}
