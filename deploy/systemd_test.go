package deploy

import (
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
)

func TestSystemdUnit(t *testing.T) {
	t.Parallel()
	analyze := program(t, "systemd-analyze")
	text := shipped(t, "rowfall.service", "/usr/local/bin/rowfall", harness.Binary(t))
	for _, dropIn := range []string{"", shipped(t, "rowfall-domain.conf")} {
		unit := write(t, t.TempDir(), "rowfall.service", text+dropIn)
		// With this flag a line that systemd would ignore is an error, and other units' faults are not.
		run(t, command(t, analyze, "verify", "--recursive-errors=no", unit))
		// It rates a unit's exposure from 0 to 100.
		run(t, command(t, analyze, "security", "--offline=true", "--threshold=20", unit))
	}
}
