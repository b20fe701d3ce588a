package network

import "net"

// sendQueue is many round trips of the busiest room. Left alone, the kernel lets
// a socket that is never read take megabytes.
const sendQueue = 64 << 10

// BoundQueue limits what the kernel holds for a long-lived connection.
func BoundQueue(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendQueue) // it fails only on a closed one
	}
}

// DropQueue has the connection's close discard what is unsent. Otherwise the
// kernel goes on offering that for minutes, to a peer that does not read.
func DropQueue(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // as above
	}
}
