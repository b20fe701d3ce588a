package presence

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// newBoard returns one on which Ann and Bob block each other, and Dan has to go by another name.
func newBoard(t *testing.T, db st.DB, node string) *Board {
	log, limits := slog.New(slog.DiscardHandler), limit.New(limit.Totals{}, nil)
	pair := map[string]string{st.ID("Ann"): st.ID("Bob"), st.ID("Bob"): st.ID("Ann")}
	return New(Config{
		Node: node, Store: db.Store, Limits: limits, Log: log,
		Hub:     hub.New(hub.Config{DataDir: t.TempDir(), Store: db.Store, Limits: limits, Log: log, Metrics: metrics.New()}),
		Banned:  func(string, netip.Addr) bool { return false },
		Blocked: func(a, b string) bool { return pair[a] == b },
		Name: func(id, wanted string) (string, error) {
			if id == st.ID("Dan") {
				return "Renamed", nil
			}
			return wanted, nil
		},
	})
}

func announce(t *testing.T, b *Board, names ...string) {
	t.Helper()
	for _, name := range names {
		st.Must(t, b.Announce(identity.Principal{ID: st.ID(name)}, proto.Heartbeat{Name: name}))
	}
}

func namesIn(t *testing.T, answer http.Handler) []string {
	t.Helper()
	w := httptest.NewRecorder()
	answer.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/", nil))
	var here proto.Presence
	st.Must(t, json.Unmarshal(w.Body.Bytes(), &here))
	return st.Each(here.People, func(p proto.Attendee) string { return p.Name })
}

func TestThoseWhoBlockEachOtherDoNotSeeEachOther(t *testing.T) {
	t.Parallel()
	b := newBoard(t, st.SQLite(t), "")
	announce(t, b, "Ann", "Bob", "Dan")
	for viewer, want := range map[string][]string{"Ann": {"Ann", "Renamed"}, "Bob": {"Bob", "Renamed"}, "Dan": {"Ann", "Bob", "Renamed"}} {
		st.Same(t, viewer+" sees", namesIn(t, b.Answer(t.Context(), st.ID(viewer), nil)), want)
	}
	for viewer, want := range map[string]int{"Ann": 0, "Dan": 1} {
		found, err := b.Find(t.Context(), st.ID(viewer), "bob")
		st.Must(t, err)
		st.Same(t, viewer+" finds", len(namesIn(t, found)), want)
	}
	b.Forget(st.ID("Ann"))
	st.Same(t, "once Ann is deleted", namesIn(t, b.Answer(t.Context(), "", nil)), []string{"Bob", "Renamed"})
}

func TestThePeopleOfANodeThatHasGoneAreDropped(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db st.DB) {
		first, second := newBoard(t, db, "first"), newBoard(t, db, "second")
		seen := func() []string {
			first.view.Spoil()
			return namesIn(t, first.Answer(t.Context(), "", nil))
		}
		announce(t, first, "Ann")
		announce(t, second, "Ann", "Cat", "Eve")
		st.Must(t, second.Hide(t.Context(), st.ID("Eve"), true))
		st.Must(t, second.publish(t.Context()))
		db.Exec("UPDATE rolls SET written_at = written_at + 600000") // however slow the machine is
		st.Same(t, "with both", seen(), []string{"Ann", "Cat"})
		db.Exec("UPDATE rolls SET written_at = 0")
		st.Same(t, "with one", seen(), []string{"Ann"})
		st.Must(t, first.publish(t.Context()))
		st.Same(t, "rolls", db.Count("rolls"), 1)
	})
}

func TestSomebodyWhoDeletesTheirDataOnAnotherNodeIsNotListed(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, db st.DB) {
		b := newBoard(t, db, "first")
		announce(t, b, "Ann", "Cat", "Eve")
		st.Must(t, b.Hide(t.Context(), st.ID("Eve"), true))
		for _, name := range []string{"Cat", "Eve"} {
			st.Must(t, db.DeletePlayer(t.Context(), st.ID(name)))
			st.Must(t, db.ForgetCompany(t.Context(), st.ID(name)))
		}
		st.Same(t, "who is here", namesIn(t, b.Answer(t.Context(), "", nil)), []string{"Ann"})
	})
}

func TestEverybodyHasATurnInTheList(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var people []proto.Attendee
		for i := range 120 {
			people = append(people, proto.Attendee{ID: st.ID(fmt.Sprint(i)), Doing: []proto.Activity{proto.DoingHome, proto.DoingMatch}[i%2]})
		}
		listed := map[string]bool{}
		for range 30 {
			doing := map[proto.Activity]int{}
			for _, p := range choose(people) {
				listed[p.ID] = true
				doing[p.Doing]++
			}
			st.Same(t, "the halves", doing, map[proto.Activity]int{proto.DoingHome: 20, proto.DoingMatch: 20})
			time.Sleep(turnEvery)
		}
		st.Same(t, "listed in half an hour", len(listed), len(people))
	})
}
