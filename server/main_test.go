package server_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// inBothProtocols runs a test once for each subprotocol, each on its own server.
func inBothProtocols(t *testing.T, test func(*testing.T, *harness.Server)) {
	for _, protocol := range []string{proto.BinaryProtocol, proto.JSONProtocol} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			s := harness.Start(t, server.Config{})
			s.JSON = protocol == proto.JSONProtocol
			test(t, s)
		})
	}
}
