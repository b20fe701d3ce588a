//go:build !linux

package socket

import "net"

func direct(conn net.Conn) net.Conn { return conn }
