package server

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/text"
)

// asOperator lets only the bearer of the admin token through.
func (s *server) asOperator(next http.Handler) http.Handler {
	token := secret.DigestOf(s.config.AdminToken)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.config.AdminToken == "" {
			writeError(w, proto.Errorf(proto.CodeNotFound, "The operator's API is off. Start the server with --admin-token."))
			return
		}
		right := false
		err := s.limits.Judge(s.client(r), func() bool {
			right = token.Matches(bearer(r))
			return !right
		})
		if !right {
			writeError(w, s.explain(cmp.Or[error](err, proto.Errorf(proto.CodeWrongKey, "That is not this server's admin token."))))
			return
		}
		if r.Method != http.MethodGet {
			s.log.Info("operator request", "method", r.Method, "path", r.URL.Path)
		}
		next.ServeHTTP(w, r)
	})
}

func (s *server) listAllRooms(r *http.Request) (any, error) {
	rooms, err := s.store.Rooms(r.Context(), true)
	return map[string]any{"rooms": rooms}, err
}

func (s *server) closeRoom(r *http.Request) (any, error) {
	return nil, s.hub.Close(r.PathValue("code"))
}

func (s *server) listBans(r *http.Request) (any, error) {
	list, err := s.store.Bans(r.Context())
	return map[string]any{"bans": list}, err
}

func (s *server) addBan(r *http.Request) (_ any, err error) {
	var ban proto.Ban
	if err := readJSON(r, &ban); err != nil {
		return nil, err
	}
	if ban.Target, err = bans.Target(ban.Target); err != nil {
		return nil, err
	}
	if ban.Reason != "" {
		if ban.Reason, err = text.Chat(ban.Reason); err != nil {
			return nil, err
		}
	}
	ban.BannedAt = time.Now().UTC()
	if err := s.store.Ban(r.Context(), ban); err != nil {
		return nil, err
	}
	return ban, s.loadBans(r.Context())
}

func (s *server) liftBan(r *http.Request) (any, error) {
	target, err := bans.Target(r.PathValue("target"))
	if err != nil {
		return nil, err
	}
	if err := s.store.Unban(r.Context(), target); err != nil {
		return nil, missing(err, proto.Errorf(proto.CodeNotFound, "%s is not banned.", target))
	}
	return nil, s.loadBans(r.Context())
}

func (s *server) loadBans(ctx context.Context) error {
	changed, err := s.bans.Load(ctx, s.store)
	if changed {
		s.hub.Enforce()
		s.queue.Enforce(s.bans.Check)
	}
	return err
}

func (s *server) unrank(r *http.Request) (any, error) {
	err := s.store.Unrank(r.Context(), r.PathValue("board"), pathID(r).String())
	return nil, missing(err, proto.Errorf(proto.CodeNotFound, "That player has no entry on that leaderboard."))
}
