// Package server is the Rowfall server: the browser client, the HTTP API, the
// rooms' WebSockets and the metrics, on one listener.
package server

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/rowfall/rowfall/server/internal/hub"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/site"
	"github.com/rowfall/rowfall/web"
)

const (
	headerTimeout   = 5 * time.Second
	requestTimeout  = 15 * time.Second
	responseTimeout = 60 * time.Second
	idleTimeout     = 60 * time.Second
	shutdownTimeout = 2 * time.Second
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

	warnOfProxy sync.Once
}

// Run serves until ctx ends. Then it closes every socket with code 1001, and
// returns nil within five seconds.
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
	return s.serve(ctx, listener)
}

func newServer(config Config) (s *server, err error) {
	s = &server{config: config, log: config.Logger, metrics: metrics.New()}
	s.edge.Proxies = config.TrustedProxies
	if s.edge.Public, err = config.publicURL(); err != nil {
		return nil, err
	}
	if s.site, err = site.New(web.Files()); err != nil {
		return nil, err
	}
	s.limits = limit.New(limit.Totals{
		limit.Connections: config.MaxConnections + resumeReserve(config.MaxConnections),
		limit.Rooms:       config.MaxRooms,
		limit.Bots:        config.MaxBots,
	}, config.ExemptNetworks)
	s.hub = hub.New(s.log, s.metrics, s.limits)
	return s, nil
}

func (s *server) serve(ctx context.Context, listener net.Listener) (err error) {
	local, lan := network.URLs(listener.Addr())
	s.edge.LAN = lan
	httpServer := &http.Server{
		Handler:           s.routes(),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      responseTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { s.hub.Run(ctx) })
	failed := make(chan error, 1)
	running.Go(func() { failed <- httpServer.Serve(listener) })

	s.log.Info("listening", "addr", listener.Addr().String(), "version", s.config.Version)
	if s.config.OnReady != nil {
		s.config.OnReady(local, lan)
	}
	select {
	case <-ctx.Done():
	case err = <-failed:
		stop()
	}

	s.log.Info("shutting down")
	s.sockets.drain()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		_ = httpServer.Close()
	}
	return err
}
