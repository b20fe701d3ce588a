package deploy

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/server"
)

// These tests need no cluster: they check that the manifests agree with each
// other, with nginx's file and with the binary.

const serverManifest, balancerManifest = "kubernetes.yaml", "kubernetes-nginx.yaml"

// An object has the fields of every kind that the tests read.
type object struct {
	Kind     string
	Metadata struct{ Name string }
	Data     map[string]string
	Spec     struct {
		Selector      map[string]any
		TrafficPolicy string `yaml:"externalTrafficPolicy"`
		Ports         []struct {
			Port   int
			Target string `yaml:"targetPort"`
		}
		Template struct {
			Metadata struct{ Labels map[string]any }
			Spec     pod
		}
	}
}

type pod struct {
	Containers []struct {
		Command []string
		Ports   []struct {
			Name   string
			Number int `yaml:"containerPort"`
		}
		Mounts []struct {
			Name string
			Path string `yaml:"mountPath"`
		} `yaml:"volumeMounts"`
		Security map[string]any `yaml:"securityContext"`
	}
	Volumes []struct {
		Name      string
		Projected struct {
			Sources []struct {
				ConfigMap struct{ Name string } `yaml:"configMap"`
			}
		}
		Secret struct {
			Name  string `yaml:"secretName"`
			Items []struct{ Key, Path string }
		}
	}
}

func readManifest(t *testing.T, file string) (objects []object) {
	for documents := yaml.NewDecoder(strings.NewReader(shipped(t, file))); ; {
		var o object
		err := documents.Decode(&o)
		if errors.Is(err, io.EOF) {
			return objects
		}
		if err != nil || o.Kind == "" {
			t.Fatalf("%s has an object of kind %q: %v", file, o.Kind, err)
		}
		objects = append(objects, o)
	}
}

func find(t *testing.T, objects []object, kind string) object {
	i := slices.IndexFunc(objects, func(o object) bool { return o.Kind == kind })
	if i < 0 {
		t.Fatalf("there is no %s", kind)
	}
	return objects[i]
}

func readPod(t *testing.T, file string) pod {
	return find(t, readManifest(t, file), "Deployment").Spec.Template.Spec
}

// serviceAddr returns where a pod reaches any of the servers.
func serviceAddr(t *testing.T) string {
	service := find(t, readManifest(t, serverManifest), "Service")
	return fmt.Sprint(service.Metadata.Name, ":", service.Spec.Ports[0].Port)
}

// podSite returns nginx's file, made as the balancer's manifest says.
func podSite(t *testing.T) string {
	args := matches(t, `sed ('\S+' \S+) \|`, shipped(t, balancerManifest))[0]
	return run(t, command(t, "sed", strings.Fields(strings.ReplaceAll(args, "'", ""))...))
}

func TestKubernetesManifestIsServedByTheBinary(t *testing.T) {
	t.Parallel()
	manifest := shipped(t, serverManifest)
	for _, port := range matches(t, `(?:containerPort: |\$\(POD_IP\):)(\d+)`, manifest) {
		if ":"+port != server.DefaultAddr {
			t.Errorf("the server does not listen on port %s", port)
		}
	}
	node := startServer(t)
	for _, probe := range matches(t, `httpGet: \{path: (\S+),`, manifest) {
		harness.Check(t, answers(node, probe))
	}
}

func TestKubernetesServicesReachTheirPods(t *testing.T) {
	for _, file := range []string{serverManifest, balancerManifest} {
		objects := readManifest(t, file)
		service, template := find(t, objects, "Service").Spec, find(t, objects, "Deployment").Spec.Template
		if !maps.Equal(service.Selector, template.Metadata.Labels) {
			t.Errorf("%s selects %v, and its pods have %v", file, service.Selector, template.Metadata.Labels)
		}
		open := map[string]bool{}
		for _, port := range template.Spec.Containers[0].Ports {
			open[port.Name] = true
		}
		for _, port := range service.Ports {
			if !open[port.Target] {
				t.Errorf("the pods of %s have no port %q", file, port.Target)
			}
		}
	}
}

func TestKubernetesPodsAreUnprivileged(t *testing.T) {
	for _, file := range []string{serverManifest, balancerManifest} {
		got := readPod(t, file).Containers[0].Security
		for field, want := range map[string]bool{"runAsNonRoot": true, "readOnlyRootFilesystem": true, "allowPrivilegeEscalation": false} {
			if got[field] != want {
				t.Errorf("%s has %s: %v", file, field, got[field])
			}
		}
	}
}

func TestKubernetesBalancerSteersAndKeepsAddresses(t *testing.T) {
	// Behind any other balancer, a visitor could ask for a pod's address.
	from := matches(t, `ROWFALL_STEER.*\n.*\n +configMapKeyRef: \{name: (\S+), key: steer, optional: true\}`, shipped(t, serverManifest))[0]
	if own := find(t, readManifest(t, balancerManifest), "ConfigMap"); own.Metadata.Name != from || own.Data["steer"] != "true" {
		t.Errorf("the servers look in %s, and the balancer has %+v", from, own)
	}
	if policy := find(t, readManifest(t, balancerManifest), "Service").Spec.TrafficPolicy; policy != "Local" {
		t.Errorf("the traffic policy %q hides the visitors' addresses", policy)
	}
}

func TestKubernetesBalancerOpensThePortsOfNginx(t *testing.T) {
	var open []string
	for _, port := range readPod(t, balancerManifest).Containers[0].Ports {
		open = append(open, fmt.Sprint(port.Number))
	}
	if listens := matches(t, `listen (\d+)`, podSite(t)); !slices.Equal(open, listens) {
		t.Errorf("the pod opens %v, and nginx listens on %v", open, listens)
	}
}

func TestKubernetesBalancerMountsWhatNginxReads(t *testing.T) {
	manifest, site := shipped(t, balancerManifest), podSite(t)
	one := func(pattern, text string) string { return matches(t, pattern, text)[0] }
	own, balancer := find(t, readManifest(t, balancerManifest), "ConfigMap"), readPod(t, balancerManifest)
	keys := map[string][]string{
		own.Metadata.Name:                       slices.Collect(maps.Keys(own.Data)),
		one(`create configmap (\S+)`, manifest): {one(`--from-file=(\S+)=`, manifest)},
	}
	folders := map[string]string{}
	for _, mount := range balancer.Containers[0].Mounts {
		folders[mount.Name] = mount.Path
	}
	mounted := map[string]string{} // the key that each file is made from
	for _, volume := range balancer.Volumes {
		for _, source := range volume.Projected.Sources {
			for _, key := range keys[source.ConfigMap.Name] {
				mounted[path.Join(folders[volume.Name], key)] = key
			}
		}
		if volume.Secret.Name == one(`create secret tls (\S+)`, manifest) {
			for _, item := range volume.Secret.Items {
				mounted[path.Join(folders[volume.Name], item.Path)] = item.Key
			}
		}
	}

	conf := one(` -c (\S+)`, strings.Join(balancer.Containers[0].Command, " "))
	included := path.Join(path.Dir(conf), one(`include (\S+);`, own.Data["nginx.conf"]))
	want := map[string]string{
		conf:                                    "nginx.conf",
		path.Join(path.Dir(conf), "steer"):      "steer",
		included:                                "site.conf",
		one(`ssl_certificate (\S+);`, site):     "tls.crt",
		one(`ssl_certificate_key (\S+);`, site): "tls.key",
	}
	if !maps.Equal(mounted, want) {
		t.Errorf("the pod has %v, and nginx reads %v", mounted, want)
	}
}
