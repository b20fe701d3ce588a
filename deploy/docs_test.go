package deploy

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

const manual = "../docs/operations.md"

// operatorHelp returns the help of the commands that the manual is about.
func operatorHelp(t *testing.T) (help string) {
	admin := matches(t, `(?m)^  (admin [\w-]+)`, run(t, command(t, harness.Binary(t), "admin", "--help")))
	for _, name := range append(admin, "serve", "healthcheck", "backup", "restore") {
		help += run(t, command(t, harness.Binary(t), append(strings.Fields(name), "--help")...))
	}
	return help
}

// ownMetrics returns the names of the metrics that are not the Go runtime's.
func ownMetrics(t *testing.T) []string {
	names := slices.Sorted(maps.Keys(startServer(t).MetricFamilies()))
	return matches(t, `(?m)^rowfall_\w+`, strings.Join(names, "\n"))
}

func TestManualNamesEverything(t *testing.T) {
	t.Parallel()
	text, help := shipped(t, manual), operatorHelp(t)
	for _, name := range slices.Concat(
		matches(t, `(?m)^ {6}(--[a-z-]+)`, help),
		matches(t, `(?m)^Usage: (rowfall(?: [a-z][a-z-]*)+)`, help),
		ownMetrics(t),
		matches(t, `alert: (\w+)`, shipped(t, "prometheus/alerts.yml")),
	) {
		if !strings.Contains(text, "`"+name+"`") && !strings.Contains(text, "`"+name+" ") {
			t.Errorf("%s does not name `%s`", manual, name)
		}
	}
}

func TestFilesNameOnlyWhatTheBinaryHas(t *testing.T) {
	t.Parallel()
	const variables, flags, metrics = `ROWFALL_[A-Z_]+`, `\B--[a-z][a-z-]+`, `\browfall_[a-z_]+`
	known := operatorHelp(t) + startServer(t).Get("/metrics").Body
	type use struct{ file, pattern string }
	uses := []use{
		{manual, variables}, {manual, "`(" + flags + ")"}, {manual, metrics},
		{"Dockerfile", variables}, {"compose.yaml", variables}, {"kubernetes.yaml", variables}, {"rowfall.service", variables},
		{"prometheus/alerts.yml", flags},
	}
	for _, p := range proxies {
		if p.file != balancerManifest { // whose flags are kubectl's
			uses = append(uses, use{p.file, flags})
		}
	}
	names := matches(t, variables+"|"+flags+"|"+metrics, known)
	for _, u := range uses {
		for _, name := range matches(t, u.pattern, shipped(t, u.file)) {
			if !slices.Contains(names, name) {
				t.Errorf("%s names %s", u.file, name)
			}
		}
	}
}
