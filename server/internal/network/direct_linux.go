package network

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// direct reads and writes a socket without telling Go's scheduler, which is safe
// because neither call can block. Told, it wakes its monitor thread and hands the
// processor to another, which costs a busy server more than the games do.
type direct struct {
	conn    syscall.RawConn
	in, out transfer
	// They are bound once, as a closure for each call would be garbage.
	receive, send func(fd uintptr) (done bool)
}

type transfer struct {
	mu    sync.Mutex
	data  []byte
	n     int
	errno syscall.Errno
}

func newDirect(tcp *net.TCPConn) *direct {
	conn, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	d := &direct{conn: conn}
	d.receive = func(fd uintptr) bool {
		d.in.call(unix.SYS_RECVFROM, fd)
		return d.in.errno != unix.EAGAIN
	}
	d.send = func(fd uintptr) bool {
		d.out.call(unix.SYS_SENDTO, fd)
		return true
	}
	return d
}

func (t *transfer) call(trap, fd uintptr) {
	const flags = unix.MSG_DONTWAIT | unix.MSG_NOSIGNAL
	n, _, errno := unix.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(t.data))), uintptr(len(t.data)), flags, 0, 0)
	t.n, t.errno = max(int(n), 0), errno
}

func (d *direct) read(p []byte) (int, error) {
	d.in.mu.Lock()
	defer d.in.mu.Unlock()
	d.in.data = p
	err := d.conn.Read(d.receive)
	d.in.data = nil
	switch {
	case err != nil:
		return 0, err
	case d.in.errno != 0:
		return 0, os.NewSyscallError("recvfrom", d.in.errno)
	case d.in.n == 0 && len(p) > 0:
		return 0, io.EOF
	}
	return d.in.n, nil
}

func (d *direct) offer(p []byte) int {
	d.out.mu.Lock()
	defer d.out.mu.Unlock()
	d.out.data, d.out.n = p, 0
	_ = d.conn.Write(d.send) // then nothing was taken
	d.out.data = nil
	return d.out.n
}
