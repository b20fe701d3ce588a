package loadtest

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// These are the browser's, from web/src/net/socket.ts.
const (
	firstRetry = 200 * time.Millisecond
	maxRetry   = 8 * time.Second
	stableTime = 5 * time.Second
)

// A backOff spaces one client's tries at coming back.
type backOff struct {
	wait     time.Duration
	joinedAt time.Time
}

// rejoin tries join until it works, unless the socket was lost for good or the server says so later.
func (b *backOff) rejoin(ctx context.Context, lost error, join func() (*member, error)) (*member, error) {
	if time.Since(b.joinedAt) >= stableTime {
		b.wait = firstRetry
	}
	for !isFinal(lost) {
		select {
		case <-time.After(b.wait - rand.N(b.wait/2)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		b.wait = min(2*b.wait, maxRetry)
		m, err := join()
		if err == nil {
			b.joinedAt = time.Now()
			return m, nil
		}
		lost = err
	}
	return nil, lost
}

func isFinal(err error) bool {
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		return refusal.Code != proto.CodeUnavailable && refusal.Code != proto.CodeRateLimited
	}
	code := closeOf(err)
	return code == proto.CloseLeft || code >= proto.CloseRefused
}
