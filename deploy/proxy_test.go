package deploy

import (
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

func TestProxies(t *testing.T) {
	t.Parallel()
	for _, p := range proxies {
		t.Run(p.file, func(t *testing.T) {
			t.Parallel()
			f := p.open(t, startServer(t))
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
	browser := f.browser(t, "127.0.0.1")
	for _, path := range []string{"", "/", "/r/ABCDEF"} {
		page := browser.Get(path)
		at, err := url.Parse(page.URL)
		harness.Check(t, err)
		base, err := at.Parse(matches(t, `<base href="(.*?)"`, page.Body)[0])
		harness.Check(t, err)
		if base.String() != f.base+"/" {
			t.Errorf("the page at %q has the base %s", path, base)
		}
		for _, asset := range matches(t, `(?:src|href)="(assets/.*?)"`, page.Body) {
			got, want := browser.Get("/"+asset), f.upstream.In(t).Get("/"+asset)
			if got.Status != http.StatusOK || got.Body != want.Body {
				t.Errorf("%s: status %d with %d of %d bytes", got.URL, got.Status, len(got.Body), len(want.Body))
			}
		}
	}
}

func (f front) testMatch(t *testing.T) {
	browser := f.browser(t, "127.0.0.1")
	room := browser.Create(harness.StillRoom)
	if room.URL != f.base+"/r/"+room.Code || room.WatchURL != f.base+"/w/"+room.WatchKey {
		t.Fatalf("the links are %s and %s", room.URL, room.WatchURL)
	}
	ann, bob, watcher := browser.Join(room.HostURL, "Ann"), browser.Join(room.URL, "Bob"), browser.Join(room.WatchURL, "")
	harness.Ready(ann, bob)
	bob.TopOut()
	for _, p := range []*harness.Player{ann, bob, watcher} {
		if result := p.Result(); len(result.Winners) != 1 || result.Standings[0].Name != "Ann" {
			t.Errorf("%q got the result %+v", p.Name, result)
		}
	}
}

func (f front) testDefaultPort(t *testing.T) {
	for header, value := range map[string]string{"Host": site + ":443", "Origin": "https://" + site + ":443"} {
		browser := f.browser(t, "127.0.0.1").With(header, value)
		browser.Join(browser.Create(``).URL, "Ann")
	}
}

func (f front) testForgedLinks(t *testing.T) {
	forger := f.browser(t, "127.0.0.1").
		With("X-Forwarded-Host", "forged.localhost").With("X-Forwarded-Proto", "http").With("X-Forwarded-Prefix", "/forged")
	if room := forger.Create(``); room.URL != f.base+"/r/"+room.Code {
		t.Errorf("the invite is %s", room.URL)
	}
}

func (f front) testClientAddress(t *testing.T) {
	const banned = "127.0.0.2"
	disguised := f.browser(t, banned).From("127.0.0.3")
	harness.Command(t, "admin", "--server", f.upstream.URL, "--admin-token", harness.AdminToken, "ban", banned).Output()

	// This one's own address is trusted, so a proxy that passed its claim on would get it refused.
	innocent := f.browser(t, "127.0.0.1").From(banned)
	room := innocent.Create(``)
	innocent.Join(room.URL, "Ann")
	disguised.WantNoEntry(room.URL, proto.Join{Name: "Bob"}, proto.CodeBanned, "")
}

// The server lets loopback read the metrics, so it is the proxy that refuses here.
func (f front) testMetrics(t *testing.T) {
	const sign = "rowfall_rooms"
	f.upstream.In(t).Metric(sign)
	for _, path := range []string{"/metrics", "/metrics?x", "/metrics/", "//metrics", "/%6detrics", "/r/../metrics"} {
		if got := f.browser(t, "127.0.0.1").Get(path); got.Status != http.StatusNotFound || strings.Contains(got.Body, sign) {
			t.Errorf("%s answered %d", path, got.Status)
		}
	}
}

func (f front) testUpload(t *testing.T) {
	file := string(make([]byte, replay.MaxSize))
	got := f.browser(t, "127.0.0.1").Request(http.MethodPost, "/api/v1/playback", file)
	if want := f.upstream.In(t).Request(http.MethodPost, "/api/v1/playback", file); got.Body != want.Body {
		t.Errorf("the answer is %d %q, not the server's %q", got.Status, got.Body, want.Body)
	}
}

func (f front) testIdle(t *testing.T) {
	browser := f.browser(t, "127.0.0.1")
	ann := browser.Join(browser.Create(``).URL, "Ann")
	time.Sleep(idleLimit + 2*time.Second) // the silence is what is tested
	ann.Ping()
}
