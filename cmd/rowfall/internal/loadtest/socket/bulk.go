package socket

import (
	"math/rand/v2"
	"net"
	"time"
)

// bulkPause is the mean wait between two reads in bulk.
const bulkPause = 500 * time.Millisecond

// ReadInBulk makes Read wait whenever it has caught up, so that one system call
// brings many messages. Call it from the goroutine that reads.
func (c *Conn) ReadInBulk() { c.bulk.on = true }

type bulkConn struct {
	net.Conn
	on, drained bool
}

func (c *bulkConn) Read(p []byte) (int, error) {
	if c.on && c.drained {
		// Uneven waits keep a crowd from reading all at once.
		time.Sleep(bulkPause/2 + rand.N(bulkPause))
	}
	n, err := c.Conn.Read(p)
	c.drained = n < len(p)
	return n, err
}
