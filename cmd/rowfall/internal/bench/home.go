//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// heartbeatEvery is only for spreading the first ones. The server says how long to wait for each next.
const heartbeatEvery = 4 * time.Second

// browserHeaders are those that a browser adds to a page's request.
var browserHeaders = map[string]string{
	"User-Agent":         "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
	"Accept":             "*/*",
	"Accept-Language":    "en-GB,en;q=0.9",
	"Content-Type":       "application/json",
	"Sec-Ch-Ua":          `"Chromium";v="140", "Not=A?Brand";v="24"`,
	"Sec-Ch-Ua-Mobile":   "?0",
	"Sec-Ch-Ua-Platform": `"Linux"`,
	"Sec-Fetch-Dest":     "empty",
	"Sec-Fetch-Mode":     "cors",
	"Sec-Fetch-Site":     "same-origin",
}

// A homePage is so many people who have it open, each on a connection of their own.
type homePage struct {
	people   int
	duration time.Duration
}

// A homeCost is what each of them costs a second.
type homeCost struct {
	bytes        float64 // both ways, with HTTP's headers
	microseconds float64 // of the server's CPU
}

// A tally is what all the pages have seen.
type tally struct {
	bytes, answers atomic.Int64
	short          atomic.Int64 // answers that did not count everybody
	failure        atomic.Pointer[error]
}

func (h homePage) measure(ctx context.Context, n *node) (*result, error) {
	var pages sync.WaitGroup
	defer pages.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var t tally
	for i := range h.people {
		pages.Go(func() { h.visit(ctx, n.url(), i, &t) })
	}
	sleep(ctx, 2*heartbeatEvery) // for everybody to come, and to be counted

	const cpuSeries = "process_cpu_seconds_total"
	cpu, began := n.metric(ctx, cpuSeries), time.Now()
	bytes, answers, short := t.bytes.Load(), t.answers.Load(), t.short.Load()
	pages.Go(func() { n.saveProfiles(ctx, h.duration) })
	sleep(ctx, h.duration)
	bytes, answers, short = t.bytes.Load()-bytes, t.answers.Load()-answers, t.short.Load()-short
	personSeconds := float64(h.people) * time.Since(began).Seconds()
	cpu = n.metric(ctx, cpuSeries) - cpu

	r := &result{home: homeCost{bytes: float64(bytes) / personSeconds, microseconds: cpu * 1e6 / personSeconds}}
	switch failure := t.failure.Load(); {
	case failure != nil:
		r.invalid = fmt.Sprint("a page met an error: ", *failure)
	case short > 0:
		r.invalid = fmt.Sprintf("%d of %d answers did not count everybody", short, answers)
	case float64(answers) < 0.9*personSeconds/heartbeatEvery.Seconds():
		r.invalid = fmt.Sprintf("the pages were starved, at %.2f answers a second", float64(answers)/personSeconds)
	case cpu <= 0:
		r.invalid = "the server did not give its CPU time"
	}
	return r, nil
}

// visit sends one person's heartbeats until ctx ends.
func (h homePage) visit(ctx context.Context, url string, person int, t *tally) {
	transport := &http.Transport{DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, addr)
		if err != nil {
			return nil, err
		}
		return countedConn{conn, &t.bytes}, nil
	}}
	defer transport.CloseIdleConnections()
	raw := make([]byte, 32)
	_, _ = rand.Read(raw) // it never fails
	token := base64.RawURLEncoding.EncodeToString(raw)
	body := fmt.Sprintf(`{"name":%q}`, rand.Text()[:12]) // such names compress no better than real ones

	for pause := heartbeatEvery * time.Duration(person) / time.Duration(h.people); sleep(ctx, pause); {
		here, err := heartbeat(ctx, transport, url, token, body)
		if err != nil {
			if ctx.Err() == nil {
				t.failure.Store(&err)
			}
			return
		}
		t.answers.Add(1)
		if here.Count != h.people || len(here.People) == 0 {
			t.short.Add(1)
		}
		pause = time.Duration(here.PollSeconds) * time.Second
	}
}

func heartbeat(ctx context.Context, through http.RoundTripper, url, token, body string) (here proto.Presence, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url+"/api/v1/presence", strings.NewReader(body))
	if err != nil {
		return here, err
	}
	for name, value := range browserHeaders {
		req.Header.Set(name, value)
	}
	req.Header.Set("Origin", url)
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := through.RoundTrip(req)
	if err != nil {
		return here, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return here, fmt.Errorf("a heartbeat was answered with %s", resp.Status)
	}
	text, err := io.ReadAll(resp.Body) // to its end, so that the connection is kept
	if err != nil {
		return here, err
	}
	err = json.Unmarshal(text, &here)
	return here, err
}

// A countedConn adds up what passes either way.
type countedConn struct {
	net.Conn
	bytes *atomic.Int64
}

func (c countedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}

func (c countedConn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.bytes.Add(int64(n))
	return n, err
}
