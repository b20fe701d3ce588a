package deploy

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

// shipped returns a file, with any texts [replaced].
func shipped(t *testing.T, file string, oldNew ...string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	harness.Check(t, err)
	return replaced(t, string(data), oldNew...)
}

// replaced returns a text with each old part, which must be there, replaced by the new.
func replaced(t *testing.T, text string, oldNew ...string) string {
	t.Helper()
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			t.Fatalf("%q is not in:\n%s", oldNew[i], text)
		}
	}
	return strings.NewReplacer(oldNew...).Replace(text)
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
