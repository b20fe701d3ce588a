package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

type request struct {
	id, body string
	at       time.Duration
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// deliver queues bodies, runs a hook for a time, and returns the requests that it made.
// Its node leads for a minute at first, and then for a second in each.
func deliver(t *testing.T, bodies []string, d time.Duration, answer func(w http.ResponseWriter, body string, n int)) (requests []request) {
	synctest.Test(t, func(t *testing.T) {
		h := &Hook{URL: "http://127.0.0.1:1/hook", Store: storetest.SQLite(t).Store, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New()}
		storetest.Must(t, h.Open(t.Context()))
		verifier, err := standard.NewWebhook(h.Secret)
		storetest.Must(t, err)
		begun := time.Now()
		h.transport = transport(func(r *http.Request) (*http.Response, error) {
			body, _ := io.ReadAll(r.Body)
			if err := verifier.Verify(body, r.Header); err != nil {
				t.Error(err)
			}
			w := httptest.NewRecorder()
			answer(w, string(body), len(requests))
			requests = append(requests, request{r.Header.Get("webhook-id"), string(body), time.Since(begun)})
			return w.Result(), nil
		})
		storetest.Must(t, h.Store.EditTournament(t.Context(), "CUP", func(d *store.Draft) error { d.Queue(bodies, maxWaiting); return nil }))
		ctx, stop := context.WithCancel(t.Context())
		var sending sync.WaitGroup
		sending.Go(func() {
			h.Run(ctx, func() bool { return time.Since(begun) < time.Minute || time.Since(begun)%time.Minute == 0 })
		})
		time.Sleep(d)
		stop()
		sending.Wait()
	})
	return requests
}

func told(requests []request) []string {
	return storetest.Each(requests, func(r request) string { return fmt.Sprint(r.body, " ", r.at) })
}

func TestAnEventThatIsRefusedIsRetriedAndHoldsUpNoOtherForLong(t *testing.T) {
	t.Parallel()
	requests := deliver(t, []string{"refused", "fine"}, 6*time.Hour, func(w http.ResponseWriter, body string, _ int) {
		if body == "refused" {
			w.Header().Set("Location", "/elsewhere") // which is not followed
			w.WriteHeader(http.StatusTemporaryRedirect)
		}
	})
	storetest.Same(t, "the first requests", told(requests[:5]), []string{"refused 1s", "refused 2s", "fine 3s", "refused 4s", "refused 8s"})
	storetest.Same(t, "the last requests", told(requests[maxTries:]), []string{"refused 4h40m0s"})
	if requests[0].id != requests[maxTries].id || requests[0].id == requests[2].id {
		t.Errorf("the ids do not tell a retry from another event: %v", requests)
	}
}

func TestAChatSetsThePaceAndGetsTheEventsInOrder(t *testing.T) {
	t.Parallel()
	requests := deliver(t, []string{"a", "b", "c"}, time.Hour, func(w http.ResponseWriter, _ string, n int) {
		if wait := map[int]string{1: "30", 3: "1e99"}[n]; wait != "" {
			w.Header().Set("Retry-After", wait)
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	storetest.Same(t, "the requests", told(requests), []string{"a 1s", "b 1s", "b 31s", "c 31s", "c 11m0s"})
}

func TestTheQueueHasALimit(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, db storetest.DB) {
		storetest.Must(t, db.EditTournament(t.Context(), "CUP", func(d *store.Draft) error {
			storetest.Same(t, "the dropped", []int{d.Queue([]string{"a", "b"}, 3), d.Queue([]string{"c", "d"}, 3), d.Queue([]string{"e"}, 3)}, []int{0, 1, 1})
			return nil
		}))
		due, err := db.DueDeliveries(t.Context(), batch)
		storetest.Must(t, err)
		storetest.Same(t, "the kept", storetest.Each(due, func(d store.Delivery) string { return d.Body }), []string{"a", "b", "c"})
	})
}

func TestMessagesArePlainAndPingNobody(t *testing.T) {
	e, now := event.New("CUP", event.Lock{}), time.Now()
	e.ActiveAt = now
	var contents []string
	change := func(do func(*event.Event) error) {
		c, err := e.Apply(now, do)
		storetest.Must(t, err)
		for _, body := range messages(c, "https://club.example", now) {
			var m struct{ Type, Content string }
			storetest.Must(t, json.Unmarshal([]byte(body), &m))
			if !strings.Contains(body, `"allowed_mentions":{"parse":[]}`) {
				t.Errorf("mentions are not turned off in %s", body)
			}
			contents = append(contents, m.Type+": "+strings.TrimSuffix(m.Content, " <https://club.example/t/CUP>"))
		}
	}
	change(func(e *event.Event) error {
		return e.SetTerms(&proto.NewTournament{TournamentTerms: proto.TournamentTerms{Name: "@here", Format: proto.SingleElimination, NoShowSeconds: 60}}, now)
	})
	change(func(e *event.Event) error {
		return e.List([]proto.NewEntrant{{Name: "` @everyone `"}, {Name: "<@&123>"}, {Name: "Cy"}}, slices.Repeat([]event.Lock{event.LockOf("key")}, 3))
	})
	change((*event.Event).Start)
	change(func(e *event.Event) error { e.Opened(&e.Rooms()[0], "ABCDEF"); return nil })
	change(func(e *event.Event) error {
		score := []proto.Contender{{Entrant: proto.Entrant{Seat: 0, Wins: 1}}, {Entrant: proto.Entrant{Seat: 1, Wins: 2}}}
		e.Take(&proto.StoredMatch{Fixture: e.Rooms()[0].Fixture.Fixture, Ending: proto.EndingWon, Winners: []int{1}, Score: score}, now)
		return nil
	})
	change(func(e *event.Event) error { return e.Withdraw(2) })
	change(func(e *event.Event) error { return e.Rename(2, "Cyd") })
	const cup, ann, bob = "`@\u200bhere`", "`' @\u200beveryone '`", "`‹@\u200b&123>`"
	storetest.Same(t, "the messages", contents, []string{
		"match.ready: " + cup + " · Semifinals: " + bob + " and `Cy`, your match is ready.",
		"match.over: " + cup + " · Semifinals: `Cy` beat " + bob + " 2–1.",
		"match.over: " + cup + " · Final: " + ann + " beat `Cy` by walkover.",
		"tournament.over: " + cup + " is over.\n1st " + ann + "\n2nd `Cy`\n3rd " + bob + "\nStandings:",
	})
}
