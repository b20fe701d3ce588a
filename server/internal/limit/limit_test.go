package limit

import (
	"cmp"
	"errors"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
)

var (
	here      = netip.MustParseAddr("192.0.2.1")
	elsewhere = netip.MustParseAddr("192.0.2.2")
	roomy     = Totals(slices.Repeat([]int{10_000}, int(resources)))
)

func wantCode(t *testing.T, err error, want string) {
	t.Helper()
	got := ""
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		got = refusal.Code
	}
	if got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestAnAddressHoldsItsShareAndNoMore(t *testing.T) {
	for r := range resources {
		table := New(roomy, nil)
		wantCode(t, table.Take(here, r, perAddress[r]), "")
		wantCode(t, table.Take(here, r, 1), proto.CodeRateLimited)
		wantCode(t, table.Take(elsewhere, r, 1), "")
		table.Adjust(here, r, -1)
		wantCode(t, table.Take(here, r, 1), "")
		if held := table.Held(r); held != perAddress[r]+1 {
			t.Errorf("%d %s are held, want %d", held, resourceNames[r], perAddress[r]+1)
		}
	}
}

func TestExemptNetworksMeetOnlyTheTotals(t *testing.T) {
	table := New(roomy, network.Set{netip.PrefixFrom(here, 32)})
	wantCode(t, table.Take(here, Rooms, roomy[Rooms]), "")
	wantCode(t, table.Take(here, Rooms, 1), proto.CodeUnavailable)
	for range 2 * allowances[Guess].burst {
		wantCode(t, table.Judge(here, func() bool { return true }), "")
	}
}

func TestAnIPv6SubscriberIsOneAddress(t *testing.T) {
	table := New(roomy, nil)
	wantCode(t, table.Take(netip.MustParseAddr("2001:db8:0:1::1"), Rooms, perAddress[Rooms]), "")
	wantCode(t, table.Take(netip.MustParseAddr("2001:db8:0:1:ffff::2"), Rooms, 1), proto.CodeRateLimited)
	wantCode(t, table.Take(netip.MustParseAddr("2001:db8:0:2::1"), Rooms, 1), "")
}

func TestAllowancesRunOutAndComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := New(roomy, nil)
		for e := range events {
			for range allowances[e].burst {
				wantCode(t, table.Spend(here, e), "")
			}
			wantCode(t, table.Spend(here, e), proto.CodeRateLimited)
			wantCode(t, table.Spend(elsewhere, e), "")
			time.Sleep(cmp.Or(map[Event]time.Duration{Founding: 10 * time.Minute, Report: 2 * time.Minute, Enrolment: time.Minute}[e], 2*time.Second))
			wantCode(t, table.Spend(here, e), "")
		}
	})
}

func TestOnlyWrongGuessesCountHoweverManyComeAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := New(roomy, nil)
		for _, c := range []struct {
			wrong      bool
			wantJudged int
		}{{false, 400}, {true, allowances[Guess].burst}, {false, 0}} {
			var judged atomic.Int64
			var guessing sync.WaitGroup
			for range 400 {
				guessing.Go(func() {
					_ = table.Judge(here, func() bool {
						judged.Add(1)
						runtime.Gosched()
						return c.wrong
					})
				})
			}
			guessing.Wait()
			if int(judged.Load()) != c.wantJudged {
				t.Errorf("%d guesses were judged (wrong: %v), want %d", judged.Load(), c.wrong, c.wantJudged)
			}
		}
	})
}

func TestIdleAddressesAreForgottenAndHoldersAreNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := New(roomy, nil)
		wantCode(t, table.Take(here, Rooms, perAddress[Rooms]), "")
		addr := netip.MustParseAddr("10.0.0.0")
		for range maxAddresses + 10 {
			addr = addr.Next()
			_ = table.Spend(addr, Request)
		}
		if len(table.addresses) != maxAddresses {
			t.Errorf("the table has %d addresses, want its bound", len(table.addresses))
		}
		time.Sleep(sweepEvery)
		wantCode(t, table.Take(here, Rooms, 1), proto.CodeRateLimited)
		if len(table.addresses) != 1 {
			t.Errorf("%d addresses are left, want the holder alone", len(table.addresses))
		}
	})
}
