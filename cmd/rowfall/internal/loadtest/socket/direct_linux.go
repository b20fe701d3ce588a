package socket

import (
	"io"
	"net"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A directConn makes its system calls without telling Go's scheduler. They never
// block, and on one core the scheduler's watch over them costs a switch of threads.
// It takes one reader at a time.
type directConn struct {
	net.Conn
	raw  syscall.RawConn
	read call

	writing sync.Mutex
	write   call
}

// A call holds the arguments and results of a system call, so that making it allocates nothing.
type call struct {
	trap  uintptr
	data  []byte
	n     uintptr
	errno syscall.Errno
	try   func(fd uintptr) (done bool)
}

func direct(conn net.Conn) net.Conn {
	raw, err := conn.(syscall.Conn).SyscallConn()
	if err != nil {
		return conn
	}
	c := &directConn{Conn: conn, raw: raw}
	c.read = call{trap: unix.SYS_RECVFROM, try: c.read.on}
	c.write = call{trap: unix.SYS_SENDTO, try: c.write.on}
	return c
}

func (c *call) on(fd uintptr) (done bool) {
	c.n, _, c.errno = syscall.RawSyscall6(c.trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.data))), uintptr(len(c.data)), syscall.MSG_NOSIGNAL, 0, 0)
	return c.errno != syscall.EAGAIN
}

func (c *directConn) Read(p []byte) (int, error) {
	c.read.data = p
	switch err := c.raw.Read(c.read.try); {
	case err != nil:
		return 0, err
	case c.read.errno != 0:
		return 0, c.read.errno
	case c.read.n == 0 && len(p) > 0:
		return 0, io.EOF
	}
	return int(c.read.n), nil
}

func (c *directConn) Write(p []byte) (n int, err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	for n < len(p) {
		c.write.data = p[n:]
		if err := c.raw.Write(c.write.try); err != nil {
			return n, err
		}
		if c.write.errno != 0 {
			return n, c.write.errno
		}
		n += int(c.write.n)
	}
	return n, nil
}
