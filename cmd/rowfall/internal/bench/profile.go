//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"
)

func (n *node) pprof(ctx context.Context, query string) ([]byte, error) {
	return fetch(ctx, http.MethodGet, "http://"+n.debugAddr+"/debug/pprof/"+query, "")
}

// saveProfiles profiles most of the coming window, if that was asked for. The rest
// of it is for the heap, which is of interest only while the clients are there.
func (n *node) saveProfiles(ctx context.Context, window time.Duration) {
	if *profile == "" || n.debugAddr == "" {
		return
	}
	n.saveProfile(ctx, fmt.Sprint("profile?seconds=", max(1, int(window.Seconds()*3/4))), *profile)
	n.saveProfile(ctx, "heap?gc=1", *profile+".heap")
}

func (n *node) saveProfile(ctx context.Context, query, file string) {
	data, err := n.pprof(ctx, query)
	if err == nil {
		err = os.WriteFile(file, data, 0o600)
	}
	if err != nil {
		log.Print("no profile: ", err)
	}
}
