// Package server is the Rowfall server: the browser client, the HTTP API, the
// rooms' WebSockets and the metrics, on one listener. With a domain, it serves
// the same over TLS on another.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
)

const (
	headerTimeout   = 5 * time.Second
	responseTimeout = 60 * time.Second
	idleTimeout     = 60 * time.Second
	// A shutdown is the handover, during which sockets close, and then the last requests.
	handoverTimeout = 2500 * time.Millisecond
	lastRequests    = 500 * time.Millisecond
	maxHeaderBytes  = 16 << 10
)

// Run serves until ctx ends. Then it closes every socket with code 1001, saves
// the rooms for the next server, and returns within five seconds.
func Run(ctx context.Context, config Config) (err error) {
	config = config.withDefaults()
	listener := config.Listener
	if listener == nil {
		if listener, err = net.Listen("tcp", config.Addr); err != nil {
			return fmt.Errorf("cannot listen on %s: %w", config.Addr, err)
		}
	}
	defer listener.Close()
	if err := config.check(); err != nil {
		return err
	}
	own, err := openDomain(&config)
	if err != nil {
		return err
	}
	defer own.close()
	config.PublicURL = cmp.Or(config.PublicURL, own.url())
	public, err := parseBaseURL("public", config.PublicURL)
	if err != nil {
		return err
	}
	local, lan := network.URLs(listener.Addr())
	config.AdvertiseURL = cmp.Or(config.AdvertiseURL, lan, local)

	stopProfiles, err := serveProfiles(config.DebugAddr, config.Logger)
	if err != nil {
		return err
	}
	defer stopProfiles()
	db, err := config.openStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	home := strings.TrimSuffix(cmp.Or(config.PublicURL, lan, local), "/")
	s, err := newServer(config, db, &network.Edge{Proxies: config.TrustedProxies, Public: public, LAN: lan}, home)
	if err != nil {
		return err
	}
	if err := s.load(ctx); err != nil {
		return err
	}
	return s.serve(ctx, listener, own, local, lan)
}

func newHTTPServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       route.RequestTimeout,
		WriteTimeout:      responseTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          newHTTPLog(log),
	}
}

// load joins the cluster if there is one, and brings back the rooms that wait.
func (s *server) load(ctx context.Context) (err error) {
	if s.hook != nil {
		if err := s.hook.Open(ctx); err != nil {
			return err
		}
	}
	if s.node != nil {
		if err := s.node.Enter(ctx); err != nil {
			return err
		}
	}
	err = s.accounts.CatchUp(ctx)
	for more := true; more && err == nil; {
		more, err = s.hub.Adopt(ctx, false)
	}
	if err := cmp.Or(err, s.loadBans(ctx), s.hub.FollowDeletions(ctx)); err != nil {
		return fmt.Errorf("cannot load what the database holds: %w", err)
	}
	return nil
}

func (s *server) serve(ctx context.Context, listener net.Listener, own *domain, localURL, lanURL string) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var working sync.WaitGroup
	for _, run := range s.work {
		working.Go(func() { run(ctx) })
	}
	stopDomain := s.serveDomain(ctx, own, stop)
	served := make(chan error, 1)
	go func() {
		served <- s.http.Serve(listener)
		stop()
	}()

	log := s.config.Logger
	log.Info("listening", "addr", listener.Addr().String(), "version", s.config.Version)
	if s.config.OnReady != nil {
		s.config.OnReady(localURL, lanURL)
	}
	<-ctx.Done()

	log.Info("shutting down")
	s.sockets.Drain()
	s.coach.Close()
	working.Wait()
	err = s.handOver()
	s.sockets.Wait()
	if s.node != nil {
		s.node.Wait()
	}
	grace, cancel := context.WithTimeout(context.Background(), lastRequests)
	defer cancel()
	if s.http.Shutdown(grace) != nil {
		_ = s.http.Close()
	}
	err = errors.Join(err, stopDomain())
	if failure := <-served; !errors.Is(failure, http.ErrServerClosed) {
		return errors.Join(failure, err)
	}
	return err
}

// handOver keeps the lease until the rooms are saved, or others would take them
// as they were a second ago.
func (s *server) handOver() error {
	ctx, cancel := context.WithTimeout(context.Background(), handoverTimeout)
	defer cancel()
	if err := s.hub.Release(ctx); err != nil || s.node == nil {
		return err
	}
	return s.store.Resign(ctx, s.node.ID)
}
