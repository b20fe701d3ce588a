package deploy

import (
	"net/netip"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"

	"go.yaml.in/yaml/v3"

	"github.com/rowfall/rowfall/server"
)

// These tests need no container engine: they check that the files agree with
// each other, with the repository and with the binary.

func TestImageIsBuiltFromEverySourceFile(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("..")
	harness.Check(t, err)
	allowed := matches(t, `(?m)^!(.+)`, shipped(t, "../.dockerignore"))
	const files = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}`
	sources := matches(t, `(?m)^/.+`, run(t, command(t, "go", "list", "-deps", "-f", files, "../cmd/rowfall")))
	for _, file := range append(sources, "go.mod", "go.sum") {
		file = strings.TrimPrefix(file, root+"/")
		if !slices.ContainsFunc(allowed, func(pattern string) bool {
			matched, _ := path.Match(pattern, file)
			return matched || strings.HasPrefix(file, pattern+"/")
		}) {
			t.Errorf(".dockerignore leaves out %s", file)
		}
	}
}

func TestDockerfile(t *testing.T) {
	t.Parallel()
	dockerfile := shipped(t, "Dockerfile")
	one := func(pattern string) string { return matches(t, "(?m)"+pattern, dockerfile)[0] }
	if image, module := one(`^FROM .*golang:(\S+)`), matches(t, `(?m)^go (\d+\.\d+)`, shipped(t, "../go.mod"))[0]; image != module {
		t.Errorf("it builds with Go %s, and the module needs %s", image, module)
	}
	if port := one(`^EXPOSE (\d+)`); ":"+port != server.DefaultAddr {
		t.Errorf("it exposes port %s", port)
	}
	user, data := one(`^USER ([1-9]\d*:\d+)$`), one(`^ENV ROWFALL_DATA_DIR=(\S+)`)
	if owner := one(`^COPY .*--chown=(\S+) \S+ ` + data + `$`); owner != user || one(`^VOLUME (\S+)`) != data {
		t.Errorf("%s is not a volume that %s can write to", data, user)
	}
	run(t, command(t, harness.Binary(t), one(`^HEALTHCHECK .*CMD \["rowfall", "(\w+)"\]`), "--addr", startServer(t).Addr()))
}

type composeFile struct {
	Services map[string]struct {
		Build                    struct{ Context, Dockerfile string }
		Environment              map[string]string
		Ports, Volumes, Networks []string
	}
	Networks map[string]struct {
		EnableIPv6 bool `yaml:"enable_ipv6"`
		IPAM       struct {
			Config []struct{ Subnet netip.Prefix }
		}
	}
	Volumes map[string]any
}

func readCompose(t *testing.T) (compose composeFile) {
	harness.Check(t, yaml.Unmarshal([]byte(shipped(t, "compose.yaml")), &compose))
	return compose
}

func TestComposeNamesWhatExists(t *testing.T) {
	compose := readCompose(t)
	build := compose.Services["rowfall"].Build
	_, err := os.ReadFile(filepath.Join(build.Context, build.Dockerfile))
	harness.Check(t, err)
	for name, service := range compose.Services {
		for _, mount := range service.Volumes {
			source, _, _ := strings.Cut(mount, ":")
			_, declared := compose.Volumes[source]
			if _, err := os.Stat(source); !declared && (err != nil || !strings.HasPrefix(source, "./")) {
				t.Errorf("%s mounts %s, which is neither a volume nor a file", name, source)
			}
		}
	}

	var provisioned struct {
		Providers   []struct{ Options struct{ Path string } }
		Datasources []struct{ URL string }
	}
	for _, file := range []string{"grafana/provider.yaml", "grafana/datasource.yaml"} {
		harness.Check(t, yaml.Unmarshal([]byte(shipped(t, file)), &provisioned))
	}
	if !slices.Contains(compose.Services["grafana"].Volumes, "./grafana/dashboard.json:"+provisioned.Providers[0].Options.Path+"/rowfall.json:ro") {
		t.Error("the dashboard is not where Grafana looks for it")
	}
	for from, target := range map[string]string{
		"grafana":    strings.TrimPrefix(provisioned.Datasources[0].URL, "http://"),
		"caddy":      compose.Services["caddy"].Environment["UPSTREAM"],
		"prometheus": matches(t, `targets: \["(.*)"\]`, shipped(t, "prometheus/prometheus.yml"))[0],
	} {
		to, _, _ := strings.Cut(target, ":")
		if !slices.ContainsFunc(compose.Services[from].Networks, func(n string) bool { return slices.Contains(compose.Services[to].Networks, n) }) {
			t.Errorf("%s shares no network with %q", from, target)
		}
	}
}

func TestComposeKeepsTheAddressesOfVisitorsOnIPv6(t *testing.T) {
	compose := readCompose(t)
	edge := compose.Networks[compose.Services["caddy"].Networks[0]]
	if last := edge.IPAM.Config[len(edge.IPAM.Config)-1].Subnet; !edge.EnableIPv6 || !last.Addr().Is6() {
		t.Errorf("Caddy's network is %+v", edge)
	}
}

func TestComposeTrustsAndPublishesOnlyCaddy(t *testing.T) {
	compose := readCompose(t)
	for variable, peer := range map[string]string{"ROWFALL_TRUSTED_PROXIES": "caddy", "ROWFALL_METRICS_NETWORKS": "prometheus"} {
		var subnets []string
		for _, c := range compose.Networks[compose.Services[peer].Networks[0]].IPAM.Config {
			subnets = append(subnets, c.Subnet.String())
		}
		if got := compose.Services["rowfall"].Environment[variable]; got != strings.Join(subnets, ",") {
			t.Errorf("%s is %s, and %s is in %s", variable, got, peer, subnets)
		}
	}
	for name, service := range compose.Services {
		for _, port := range service.Ports {
			if name != "caddy" && !strings.HasPrefix(port, "127.0.0.1:") {
				t.Errorf("%s publishes %s to the world", name, port)
			}
		}
	}
}
