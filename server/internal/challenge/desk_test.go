package challenge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/metrics"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// A club is a desk at which everybody is here, and what the desk asks of others.
type club struct {
	*Desk
	t               *testing.T
	blocked, banned bool
	noRoom          error
}

func (c *club) Create(context.Context, hub.Order) (hub.Keys, error) {
	if c.noRoom != nil {
		return hub.Keys{}, c.noRoom
	}
	return hub.Keys{Code: "ABCDEF"}, nil
}

func inClub(t *testing.T, test func(*testing.T, *club, st.DB)) {
	st.OnBoth(t, func(t *testing.T, db st.DB) {
		c, log := &club{t: t}, slog.New(slog.DiscardHandler)
		c.Desk = New(Config{
			Store: db.Store, Opener: c, Settings: proto.DefaultSettings(), Log: log,
			Hub:           hub.New(hub.Config{DataDir: t.TempDir(), Store: db.Store, Log: log, Metrics: metrics.New()}),
			Challengeable: func(context.Context, string) (proto.Attendee, error) { return proto.Attendee{Name: "Bob"}, nil },
			Banned:        func(id string, _ netip.Addr) bool { return c.banned && id == ann.ID },
			Blocked:       func(_, _ string) bool { return c.blocked },
			Name:          func(_, wanted string) (string, error) { return wanted, nil },
		})
		test(t, c, db)
	})
}

var ann, bob = identity.Principal{ID: st.ID("Ann"), Key: "hers"}, identity.Principal{ID: st.ID("Bob"), Key: "his"}

func (c *club) challenge(to string) (proto.Challenge, error) {
	return c.Send(c.t.Context(), ann, proto.NewChallenge{To: to, Name: "Ann"})
}

func TestABlockOrABanEndsAChallenge(t *testing.T) {
	inClub(t, func(t *testing.T, c *club, _ st.DB) {
		sent, err := c.challenge(bob.ID)
		st.Must(t, err)
		for _, barred := range []*bool{&c.blocked, &c.banned} {
			*barred = true
			st.Same(t, "Bob's", c.Of(t.Context(), bob), []proto.Challenge{})
			_, err = c.Accept(t.Context(), bob, sent.ID, proto.Acceptance{})
			st.WantError(t, err, "no such challenge")
			_, err = c.challenge(bob.ID)
			st.WantError(t, err, "not here")
			*barred = false
		}
	})
}

func TestAChallengeWhoseRoomFailsCanBeAcceptedAgainAndItsKeyIsForOneToken(t *testing.T) {
	inClub(t, func(t *testing.T, c *club, _ st.DB) {
		sent, err := c.challenge(bob.ID)
		st.Must(t, err)
		c.noRoom = errors.New("the server is full")
		_, err = c.Accept(t.Context(), bob, sent.ID, proto.Acceptance{})
		st.WantError(t, err, "full")
		c.noRoom = nil
		_, err = c.Accept(t.Context(), bob, sent.ID, proto.Acceptance{Name: "Robert"})
		st.Must(t, err)
		there, elsewhere := c.Of(t.Context(), ann)[0], c.Of(t.Context(), identity.Principal{ID: ann.ID, Key: "her phone's"})[0]
		if there.SeatKey == "" || there.Rival.Name != "Robert" || elsewhere.SeatKey != "" || elsewhere.Code != "ABCDEF" {
			t.Errorf("Ann sees %+v, and on another device %+v", there, elsewhere)
		}
	})
}

func TestOnePlayerSendsOnlySoManyAndADeletionRemovesThem(t *testing.T) {
	inClub(t, func(t *testing.T, c *club, db st.DB) {
		for i := range maxSent {
			sent, err := c.challenge(st.ID(fmt.Sprint(i)))
			st.Must(t, err)
			st.Must(t, c.Cancel(t.Context(), sent.ID, ann.ID))
		}
		_, err := c.challenge(bob.ID)
		st.WantError(t, err, "at most 30")
		st.Same(t, "those that she is told of", len(c.Of(t.Context(), ann)), maxTold)

		st.Must(t, db.ForgetCompany(t.Context(), st.ID("0")))
		st.Same(t, "without one rival's", db.Count("challenges"), maxSent-1)
		st.Must(t, db.SetHidden(t.Context(), ann.ID, true))
		st.Must(t, db.ForgetCompany(t.Context(), ann.ID))
		st.Same(t, "without hers", db.Count("challenges")+db.Count("hidden_players"), 0)
	})
}
