package cluster

import (
	"io"
	"net"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/server/internal/network"
)

func TestATunnelEndsWithOneCloseFrameAndNeverInsideAnother(t *testing.T) {
	const comeBack = "\x88\x02\x03\xe9"
	frames := "\x81\x02{}" + "\x82\x7e\x01\x00" + strings.Repeat("\x88", 256) + "\x89\x00" +
		"\x82\x7f\x00\x00\x00\x00\x00\x01\x00\x00" + strings.Repeat("\x88", 1<<16)
	for sent, added := range map[string]string{
		"": comeBack, frames: comeBack, frames + "\x88\x02\x0f\xa0": "", frames[:len(frames)-1]: "", frames + "\x81": "",
	} {
		near, far := net.Pipe()
		owner, through := net.Pipe()
		go (&tunnel{client: network.NewLine(near), owner: through}).run(t.Context())
		go func() {
			defer owner.Close()
			for rest := sent; rest != ""; rest = rest[min(len(rest), 7):] {
				_, _ = io.WriteString(owner, rest[:min(len(rest), 7)])
			}
		}()
		if got, _ := io.ReadAll(far); string(got) != sent+added {
			t.Errorf("after %d bytes came %q, want %q", len(sent), got[min(len(sent), len(got)):], added)
		}
	}
}
