package surface

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)*)(?: [-<\[].*)?$`)
	optionInHelp  = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)(?:=| {2}|$)|(\$ROWFALL_\w+)`)
)

// commands lists each command, with its flags and environment variables.
func commands(t *testing.T, binary string) (lines []string) {
	help := func(command string) string {
		return harness.Launch{Binary: binary, Args: append(strings.Fields(command), "--help")}.Start(t).Output()
	}
	for _, command := range commandInHelp.FindAllStringSubmatch(help(""), -1) {
		lines = append(lines, "command "+command[1])
		for _, option := range optionInHelp.FindAllStringSubmatch(help(command[1]), -1) {
			lines = append(lines, fmt.Sprintf("command %s %s%s", command[1], option[1], option[2]))
		}
	}
	return lines
}

var (
	routeInSource = regexp.MustCompile(`"(?:([A-Z]+) )?(/[^" ]+)"`)
	wildcard      = regexp.MustCompile(`\{[\w.]+\}`)
)

// routes lists those that the source names and the server then knows.
func routes(t *testing.T, source string, server harness.Site) (lines []string) {
	table, err := os.ReadFile(filepath.Join(source, "server", "routes.go"))
	harness.Check(t, err)
	known := func(method, path string) bool {
		a := server.Request(method, path, "")
		return a.Status != http.StatusMethodNotAllowed && !strings.Contains(a.Body, "There is no route")
	}
	if known(http.MethodGet, "/nowhere") || known(http.MethodPost, "/healthz") {
		t.Fatal("a route that is missing cannot be told from one that is there")
	}
	for _, route := range routeInSource.FindAllStringSubmatch(string(table), -1) {
		method := cmp.Or(route[1], http.MethodGet) // the pages are listed without one
		path := wildcard.ReplaceAllString(strings.TrimSuffix(route[2], "{$}"), "*")
		if known(method, path) {
			lines = append(lines, fmt.Sprintf("route %s %s", method, path))
		}
	}
	return lines
}

// metrics lists Rowfall's own, each with its type and its labels' values.
func metrics(server harness.Site) (lines []string) {
	for name, family := range server.MetricFamilies() {
		if !strings.HasPrefix(name, "rowfall_") {
			continue
		}
		for _, series := range family.GetMetric() {
			line := fmt.Sprintf("metric %s %s", name, strings.ToLower(family.GetType().String()))
			for _, label := range series.GetLabel() {
				line += fmt.Sprintf(" %s=%s", label.GetName(), label.GetValue())
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// migrations lists each with its checksum. A database that has run one never
// runs it again, so an edit would reach new databases alone.
func migrations(t *testing.T, source string) (lines []string) {
	files, err := filepath.Glob(filepath.Join(source, "server", "internal", "store", "migrations", "*.sql"))
	harness.Check(t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		harness.Check(t, err)
		lines = append(lines, fmt.Sprintf("migration %s %x", filepath.Base(file), sha256.Sum256(content)))
	}
	return lines
}
