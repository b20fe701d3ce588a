package network

import (
	"bytes"
	"crypto/rand"
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"runtime"
	"testing"
	"time"
)

// sealedPair returns both ends of a TLS connection.
func sealedPair(t *testing.T) (*Line, net.Conn) {
	lender := httptest.NewTLSServer(nil) // of a certificate
	lender.Close()
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer inner.Close()
	raw, err := net.Dial("tcp", inner.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	peer := tls.Client(raw, &tls.Config{InsecureSkipVerify: true})
	go func() { _ = peer.Handshake() }()
	conn, err := ServeTLS(inner, lender.TLS).Accept()
	if err != nil {
		t.Fatal(err)
	}
	if err := conn.(*tls.Conn).Handshake(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		raw.Close()
		conn.Close()
	})
	return NewLine(conn), peer
}

func TestAnOfferOverTLSNeverWaitsAndLosesNothing(t *testing.T) {
	line, peer := sealedPair(t)
	all := make([]byte, 16<<20)
	_, _ = rand.Read(all)
	sent := line.Offer(all[:100])
	if sent != 100 || runtime.GOOS == "linux" && line.spool.busy() {
		t.Fatalf("of a small message %d bytes were taken, or they did not go at once", sent)
	}
	for taken := 1; taken > 0; sent += taken {
		taken = line.Offer(all[sent:])
	}
	if sent > len(all)/2 {
		t.Fatalf("%d bytes were taken for a peer that reads none", sent)
	}
	go func() {
		_, _ = line.Write(all[sent:])
		line.Close()
	}()
	if got, err := io.ReadAll(peer); err != nil || !bytes.Equal(got, all) {
		t.Errorf("the peer read %d bytes of %d, or others, and then %v", len(got), len(all), err)
	}
}

func TestAWriteOverTLSEndsAtItsDeadline(t *testing.T) {
	line, _ := sealedPair(t)
	_ = line.SetDeadline(time.Now().Add(50 * time.Millisecond))
	if _, err := line.Write(make([]byte, 16<<20)); err == nil {
		t.Error("it was all written to a peer that reads nothing")
	}
}
