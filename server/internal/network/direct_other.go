//go:build !linux

package network

import "net"

// Only Linux has direct calls, so no Line has one of these.
type direct struct {
	read  func([]byte) (int, error)
	offer func([]byte) int
}

func newDirect(*net.TCPConn) *direct { return nil }
