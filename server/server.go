// Package server is the Rowfall server: the browser client, the HTTP API, the
// rooms' WebSockets and the metrics, on one listener.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/rowfall/rowfall/server/internal/bans"
	"github.com/rowfall/rowfall/server/internal/cluster"
	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/quick"
	"github.com/rowfall/rowfall/server/internal/site"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/web"
)

const (
	headerTimeout   = 5 * time.Second
	requestTimeout  = 15 * time.Second
	responseTimeout = 60 * time.Second
	idleTimeout     = 60 * time.Second
	storeTimeout    = 3 * time.Second
	// A shutdown is the handover, during which sockets close, and then the last requests.
	handoverTimeout = 2500 * time.Millisecond
	lastRequests    = 500 * time.Millisecond
	maxHeaderBytes  = 16 << 10
)

type server struct {
	config  Config
	log     *slog.Logger
	edge    network.Edge
	metrics *metrics.Metrics
	limits  *limit.Table
	hub     *hub.Hub
	site    *site.Site
	sockets socketSet
	store   *store.Store
	bans    bans.List
	queue   quick.Queue
	node    *cluster.Node // nil for a server on its own
	playing chan struct{} // held while a replay is played

	warnOfProxy sync.Once
	logFailure  rate.Sometimes // an outage fails every request alike
}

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
	s, err := newServer(config)
	if err != nil {
		return err
	}
	stopProfiles, err := s.serveProfiles()
	if err != nil {
		return err
	}
	defer stopProfiles()
	if s.store, err = config.openStore(ctx); err != nil {
		return err
	}
	defer s.store.Close()
	local, lan := network.URLs(listener.Addr())
	s.edge.LAN = lan
	if err := s.load(ctx, cmp.Or(config.AdvertiseURL, lan, local)); err != nil {
		return err
	}
	return s.serve(ctx, listener, local)
}

func newServer(config Config) (s *server, err error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	s = &server{config: config, log: config.Logger, metrics: metrics.New(), playing: make(chan struct{}, 1)}
	s.logFailure.Interval = time.Second
	s.queue.Create, s.queue.Here = s.createRated, s.pairsHere
	s.edge.Proxies = config.TrustedProxies
	if s.edge.Public, err = parseBaseURL("public", config.PublicURL); err != nil {
		return nil, err
	}
	if s.site, err = site.New(web.Files()); err != nil {
		return nil, err
	}
	s.limits = limit.New(limit.Totals{
		limit.Connections:      config.MaxConnections + resumeReserve(config.MaxConnections),
		limit.Rooms:            config.MaxRooms,
		limit.Bots:             config.MaxBots,
		limit.PlainConnections: maxPlainConnections,
	}, config.ExemptNetworks)
	return s, nil
}

// load joins the cluster if there is one, and brings back the rooms that wait.
func (s *server) load(ctx context.Context, advertiseURL string) (err error) {
	// Ids rise with time, so a new node never takes quick match from an older one.
	id := uuid.Must(uuid.NewV7()).String()
	s.hub = hub.New(hub.Config{Node: id, Store: s.store, Limits: s.limits, Bans: &s.bans, Log: s.log, Metrics: s.metrics})
	if s.store.Shared() {
		s.node = &cluster.Node{ID: id, URL: advertiseURL, Store: s.store, Hub: s.hub, Log: s.log, Metrics: s.metrics}
		if err := s.node.Enter(ctx); err != nil {
			return err
		}
	}
	for more := true; more && err == nil; {
		more, err = s.hub.Adopt(ctx, false)
	}
	if err := cmp.Or(err, s.loadBans(ctx)); err != nil {
		return fmt.Errorf("cannot load what the database holds: %w", err)
	}
	return nil
}

func (s *server) serve(ctx context.Context, listener net.Listener, localURL string) (err error) {
	httpServer := &http.Server{
		Handler:           s.routes(),
		ConnState:         s.limitConnections(),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      responseTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var working sync.WaitGroup
	working.Go(func() { s.hub.Run(ctx) })
	working.Go(func() { s.queue.Run(ctx) })
	working.Go(func() { every(ctx, expireEvery, s.expireReplays) })
	if s.node != nil {
		working.Go(func() { s.node.Run(ctx) })
		working.Go(func() { every(ctx, reloadBansEvery, s.reloadBans) })
	}
	served := make(chan error, 1)
	go func() {
		served <- httpServer.Serve(listener)
		stop()
	}()

	s.log.Info("listening", "addr", listener.Addr().String(), "version", s.config.Version)
	if s.config.OnReady != nil {
		s.config.OnReady(localURL, s.edge.LAN)
	}
	<-ctx.Done()

	s.log.Info("shutting down")
	s.sockets.drain()
	working.Wait()
	err = s.handOver()
	s.sockets.running.Wait()
	grace, cancel := context.WithTimeout(context.Background(), lastRequests)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		_ = httpServer.Close()
	}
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
