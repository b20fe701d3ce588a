package server_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func readFiles(t *testing.T, paths ...string) string {
	t.Helper()
	var text []byte
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, content...)
	}
	return string(text)
}

func TestTheDocumentedClientPlaysARound(t *testing.T) {
	t.Parallel()
	builtIn, err := exec.Command("node", "-p", "typeof WebSocket").Output()
	harness.Need(t, "Node", err)
	_, source, _ := strings.Cut(readFiles(t, "../docs/protocol.md"), "```js\n")
	source, _, _ = strings.Cut(source, "```")
	script := filepath.Join(t.TempDir(), "client.mjs")
	if err := os.WriteFile(script, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}

	s := harness.Start(t, server.Config{})
	args := []string{script, s.URL}
	if strings.Contains(string(builtIn), "undefined") {
		args = append([]string{"--experimental-websocket"}, args...)
	}
	out, err := exec.CommandContext(s.Context(), "node", args...).CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?m)(^[.GIJLOSTZ]{10}\n){15,}lost after \d\d pieces$`).Match(out) {
		t.Errorf("the client ended with %v, and wrote:\n%s", err, out)
	}
	s.AwaitMetric(harness.Disconnects("left"), 1)
}

func TestTheDocsNameAllThatIsOnTheWire(t *testing.T) {
	t.Parallel()
	docs := readFiles(t, "../docs/protocol.md", "../docs/api.md")
	source := readFiles(t, "../proto/message.go", "../proto/error.go", "../proto/fields.go", "routes.go")
	for pattern, written := range map[string]string{
		`"(\w+)": of\[`:                           "`%s`",
		`Code\w+ += "(\w+)"`:                      "`%s`",
		`Close\w+ += (\d+)`:                       "| %s |",
		`(?:value|counter)\("(\w+)"`:              "`%s`",
		`"((?:GET|POST|PUT|DELETE) /api/v1/\S+)"`: "`%s`",
	} {
		found := regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1)
		if len(found) == 0 {
			t.Errorf("nothing in the source matches %s", pattern)
		}
		for _, name := range found {
			if !strings.Contains(docs, fmt.Sprintf(written, name[1])) {
				t.Errorf("the docs do not have %s", name[1])
			}
		}
	}
	input, _ := (&proto.Input{Seq: 5, Actions: []engine.Action{engine.CW, engine.Hard}}).AppendBinary(nil)
	if example := fmt.Sprintf("`% x`", input); !strings.Contains(docs, example) {
		t.Errorf("the binary example should be %s", example)
	}
}
