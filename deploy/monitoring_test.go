package deploy

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

func TestPromtool(t *testing.T) {
	t.Parallel()
	promtool := program(t, "promtool")
	run(t, command(t, promtool, "check", "config", "prometheus/prometheus.yml"))
	run(t, command(t, promtool, "check", "rules", "prometheus/alerts.yml"))
	run(t, command(t, promtool, "test", "rules", "prometheus/alerts_test.yml"))

	lint := command(t, promtool, "check", "metrics")
	lint.Stdin = strings.NewReader(startServer(t).Get("/metrics").Body)
	run(t, lint)
}

func TestEveryAlertHasAUnitTest(t *testing.T) {
	tested := matches(t, `alertname: (\w+)`, shipped(t, "prometheus/alerts_test.yml"))
	for _, alert := range matches(t, `alert: (\w+)`, shipped(t, "prometheus/alerts.yml")) {
		if !slices.Contains(tested, alert) {
			t.Errorf("%s has none", alert)
		}
	}
}

// queries returns the dashboard's queries as Grafana would send them, and the
// series that the alerts select, which their unit tests only make up.
func queries(t *testing.T) (all []string) {
	var dashboard struct {
		Panels []struct {
			Title, Type string
			Targets     []struct{ Expr string }
		}
	}
	harness.Check(t, json.Unmarshal([]byte(shipped(t, "grafana/dashboard.json", "$__rate_interval", "1m", "$node", ".*")), &dashboard))
	for _, panel := range dashboard.Panels {
		if len(panel.Targets) == 0 && panel.Type != "row" {
			t.Errorf("the panel %q has no query", panel.Title)
		}
		for _, target := range panel.Targets {
			all = append(all, target.Expr)
		}
	}
	return append(all, matches(t, `\b(?:rowfall|process)_\w+(?:\{.*?\})?`, shipped(t, "prometheus/alerts.yml"))...)
}

func TestQueriesFindDataOnALoadedServer(t *testing.T) {
	t.Parallel()
	prometheus, dir := program(t, "prometheus"), t.TempDir()
	server, addr := startServer(t), harness.ReserveAddr(t)
	alerts, err := filepath.Abs("prometheus/alerts.yml")
	harness.Check(t, err)
	conf := write(t, dir, "prometheus.yml", shipped(t, "prometheus/prometheus.yml", "rowfall:8080", server.Addr(), "alerts.yml", alerts, "15s", "2s"))
	start(t, command(t, prometheus, "--config.file", conf, "--storage.tsdb.path", dir, "--web.listen-address", addr))
	harness.Command(t, "loadtest", server.URL, "--players", "4", "--spectators", "1", "--duration", "5m")
	api := harness.At(t, "http://"+addr)
	harness.Poll(t, func() error { return answers(api, "/-/ready") })

	for _, query := range append([]string{`rowfall_connections{role="player"} == 4`}, queries(t)...) {
		harness.Poll(t, func() error {
			got := api.Get("/api/v1/query?query=" + url.QueryEscape(query))
			if got.Status != http.StatusOK {
				t.Fatalf("%s: %s", query, got.Body)
			}
			if !strings.Contains(got.Body, `"value":`) || strings.Contains(got.Body, `"NaN"`) {
				return fmt.Errorf("%s has no data: %s", query, got.Body)
			}
			return nil
		})
	}
}
