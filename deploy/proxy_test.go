package deploy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
	"github.com/rowfall/rowfall/proto/replay"
)

func TestProxies(t *testing.T) {
	t.Parallel()
	for _, p := range proxies {
		t.Run(p.file, func(t *testing.T) {
			t.Parallel()
			f := p.open(t)
			var cases sync.WaitGroup // side by side, so that the wait in the lobby costs little
			defer cases.Wait()
			for name, test := range map[string]func(*testing.T){
				"pages and their assets load":         f.testPages,
				"a match is played from an invite":    f.testMatch,
				"the default port may be spelled out": f.testDefaultPort,
				"a client cannot forge its links":     f.testForgedLinks,
				"the server knows a client's address": f.testClientAddress,
				"the metrics are private":             f.testMetrics,
				"the largest replay gets through":     f.testUpload,
				"an idle lobby stays connected":       f.testIdle,
			} {
				cases.Go(func() { t.Run(name, test) })
			}
		})
	}
}

func (f front) testPages(t *testing.T) {
	browser := f.browser("127.0.0.1", nil)
	for _, path := range []string{"", "/", "/r/ABCDEF"} {
		page := fetch(t, browser, f.base+path, nil)
		at, err := url.Parse(page.url)
		check(t, err)
		base, err := at.Parse(matches(t, `<base href="(.*?)"`, page.body)[0])
		check(t, err)
		if base.String() != f.base+"/" {
			t.Errorf("the page at %q has the base %s", path, base)
		}
		for _, asset := range matches(t, `(?:src|href)="(assets/.*?)"`, page.body) {
			got, want := fetch(t, browser, base.String()+asset, nil), fetch(t, http.DefaultClient, "http://"+f.upstream+"/"+asset, nil)
			if got.status != http.StatusOK || got.body != want.body {
				t.Errorf("%s: status %d with %d of %d bytes", got.url, got.status, len(got.body), len(want.body))
			}
		}
	}
}

func (f front) createRoom(t *testing.T, browser *http.Client) proto.CreatedRoom {
	t.Helper()
	// Pieces barely fall, so a busy machine does not decide the match.
	settings := json.RawMessage(`{"countdown":1,"gravity":"fixed","gravity_rate":1000}`)
	room, err := client.CreateRoom(within(t), f.base, proto.NewRoom{Settings: settings}, client.Options{HTTP: browser})
	check(t, err)
	return room
}

func join(t *testing.T, browser *http.Client, link, name string) *client.Client {
	t.Helper()
	c, err := client.Dial(within(t), link, proto.Join{Name: name}, client.Options{HTTP: browser})
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

// await reads until a message of type M, and calls each after the others.
func await[M any](ctx context.Context, c *client.Client, each func() error) (*M, error) {
	for {
		msg, err := c.Next(ctx)
		if wanted, ok := msg.(*M); ok || err != nil {
			return wanted, err
		}
		if err := each(); err != nil {
			return nil, err
		}
	}
}

func nothing() error { return nil }

func (f front) testMatch(t *testing.T) {
	ctx, browser := within(t), f.browser("127.0.0.1", nil)
	room := f.createRoom(t, browser)
	if room.URL != f.base+"/r/"+room.Code || room.WatchURL != f.base+"/w/"+room.WatchKey {
		t.Fatalf("the links are %s and %s", room.URL, room.WatchURL)
	}
	ann, bob, watcher := join(t, browser, room.HostURL, "Ann"), join(t, browser, room.URL, "Bob"), join(t, browser, room.WatchURL, "")
	sent := 0
	topOut := func() error {
		own, ok := bob.Own()
		if !ok || bob.Room.Phase != proto.Playing || own.Ack < sent || own.End != engine.Playing {
			return nil
		}
		sent++
		return bob.Send(ctx, &proto.Input{Seq: sent, Actions: []engine.Action{engine.Hard}})
	}
	check(t, errors.Join(ann.Send(ctx, &proto.Ready{Ready: true}), bob.Send(ctx, &proto.Ready{Ready: true})))
	var playing sync.WaitGroup
	for c, play := range map[*client.Client]func() error{ann: nothing, bob: topOut, watcher: nothing} {
		playing.Go(func() {
			result, err := await[proto.Result](ctx, c, play)
			if err != nil || len(result.Winners) != 1 || result.Standings[0].Name != "Ann" {
				t.Errorf("%q got the result %+v: %v", c.Welcome.Name, result, err)
			}
		})
	}
	playing.Wait()
}

func (f front) testDefaultPort(t *testing.T) {
	for _, header := range []http.Header{{"Host": {site + ":443"}}, {"Origin": {"https://" + site + ":443"}}} {
		browser := f.browser("127.0.0.1", header)
		join(t, browser, f.createRoom(t, browser).URL, "Ann")
	}
}

func (f front) testForgedLinks(t *testing.T) {
	forger := f.browser("127.0.0.1", http.Header{
		"X-Forwarded-Host": {"forged.localhost"}, "X-Forwarded-Proto": {"http"}, "X-Forwarded-Prefix": {"/forged"},
	})
	if room := f.createRoom(t, forger); room.URL != f.base+"/r/"+room.Code {
		t.Errorf("the invite is %s", room.URL)
	}
}

func (f front) testClientAddress(t *testing.T) {
	const banned = "127.0.0.2"
	probe, err := net.Listen("tcp", banned+":0")
	if err != nil && !inCI {
		t.Skip("this system has one loopback address")
	}
	check(t, err)
	probe.Close()
	run(t, command(t, rowfall(t), "admin", "--server", "http://"+f.upstream, "--admin-token", adminToken, "ban", banned))

	// This one's own address is trusted, so a proxy that passed its claim on would get it refused.
	innocent := f.browser("127.0.0.1", http.Header{"X-Forwarded-For": {banned}})
	room := f.createRoom(t, innocent)
	join(t, innocent, room.URL, "Ann")

	disguised := f.browser(banned, http.Header{"X-Forwarded-For": {"127.0.0.3"}})
	_, err = client.Dial(within(t), room.URL, proto.Join{Name: "Bob"}, client.Options{HTTP: disguised})
	if refusal, ok := errors.AsType[*proto.Error](err); !ok || refusal.Code != proto.CodeBanned {
		t.Errorf("a banned address got %v", err)
	}
}

// The server lets loopback read the metrics, so it is the proxy that refuses here.
func (f front) testMetrics(t *testing.T) {
	const sign = "rowfall_rooms"
	if !strings.Contains(scrape(t, f.upstream), sign) {
		t.Fatal("the server itself shows no metrics")
	}
	for _, path := range []string{"/metrics", "/metrics?x", "/metrics/", "//metrics", "/%6detrics", "/r/../metrics"} {
		if got := fetch(t, f.browser("127.0.0.1", nil), f.base+path, nil); got.status != http.StatusNotFound || strings.Contains(got.body, sign) {
			t.Errorf("%s answered %d", path, got.status)
		}
	}
}

func (f front) testUpload(t *testing.T) {
	file := make([]byte, replay.MaxSize)
	got := fetch(t, f.browser("127.0.0.1", nil), f.base+"/api/v1/playback", bytes.NewReader(file))
	if want := fetch(t, http.DefaultClient, "http://"+f.upstream+"/api/v1/playback", bytes.NewReader(file)); got.body != want.body {
		t.Errorf("the answer is %d %q, not the server's %q", got.status, got.body, want.body)
	}
}

func (f front) testIdle(t *testing.T) {
	browser := f.browser("127.0.0.1", nil)
	ann := join(t, browser, f.createRoom(t, browser).URL, "Ann")
	idle := idleLimit() + 2*time.Second
	ctx, cancel := context.WithTimeout(t.Context(), idle+patience)
	defer cancel()
	defer time.AfterFunc(idle, func() { _ = ann.Send(ctx, &proto.Ping{ID: json.RawMessage("1")}) }).Stop()
	if _, err := await[proto.Pong](ctx, ann, nothing); err != nil {
		t.Errorf("the socket did not last %v: %v", idle, err)
	}
}
