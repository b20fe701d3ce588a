// Package webhook tells the operator's URL what happens in tournaments.
//
// An event is stored in the transaction that causes it, and sent until it is
// accepted. So it arrives at least once, whatever restarts meanwhile.
package webhook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/outage"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

const (
	maxWaiting = 10_000
	// Each wait is twice the one before, so these take four and a half hours.
	maxTries = 15
	maxPause = 10 * time.Minute

	passEvery   = time.Second
	batch       = 50
	sendTimeout = 10 * time.Second

	// The standard's form of a secret is the prefix, and this many bytes in base64.
	secretPrefix         = "whsec_"
	minSecret, maxSecret = 24, 64
)

// A Hook is safe for concurrent use once it is open.
type Hook struct {
	URL     string
	Secret  string // Open fills it in, if it is empty
	BaseURL string // of the links in events
	Store   *store.Store
	Log     *slog.Logger
	Metrics *metrics.Metrics

	transport http.RoundTripper // nil but in tests
	signer    *standard.Webhook
}

// Open checks the URL and the secret. Its errors show neither, since a chat's URL is a secret too.
func (h *Hook) Open(ctx context.Context) (err error) {
	if u, err := url.Parse(h.URL); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return errors.New("the webhook's URL must look like https://example.com/hook")
	}
	if h.Secret == "" {
		key := make([]byte, 32)
		rand.Read(key)
		if h.Secret, err = h.Store.Secret(ctx, "webhook", secretPrefix+base64.StdEncoding.EncodeToString(key)); err != nil {
			return err
		}
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(h.Secret, secretPrefix))
	if err != nil || len(key) < minSecret || len(key) > maxSecret {
		return fmt.Errorf("the webhook's secret must be %s and from %d to %d bytes in base64", secretPrefix, minSecret, maxSecret)
	}
	h.signer, err = standard.NewWebhookRaw(key)
	return err
}

// Tell queues the events of a change.
func (h *Hook) Tell(d *store.Draft, c event.Change) {
	if bodies := messages(c, h.BaseURL, time.Now()); len(bodies) > 0 {
		h.Metrics.WebhooksDropped.Add(float64(d.Queue(bodies, maxWaiting)))
	}
}

// Run sends until ctx ends, whenever this node is the one that leads.
func (h *Hook) Run(ctx context.Context, leads func() bool) {
	watch := &outage.Watch{Log: h.Log, Level: slog.LevelWarn, Down: "the webhook failed, and will be tried again", Up: "the webhook works again"}
	for pause := passEvery; ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		if pause = passEvery; leads() {
			pause = max(h.pass(ctx, watch), passEvery)
		}
	}
}

// pass ends at the first failure, and returns how long the receiver has asked to be
// left alone. While the database is down it does nothing, which others log.
func (h *Hook) pass(ctx context.Context, watch *outage.Watch) (pause time.Duration) {
	due, _ := h.Store.DueDeliveries(ctx, batch)
	for _, d := range due {
		pause, err := h.send(ctx, d)
		if ctx.Err() != nil {
			return 0
		}
		if err != nil {
			h.Metrics.WebhookErrors.Inc()
		}
		if pause == 0 { // a chat that sets the pace is no outage
			watch.Note(err)
		}
		if cmp.Or(err, h.settle(ctx, d, err, pause)) != nil {
			return pause
		}
	}
	return 0
}

func (h *Hook) settle(ctx context.Context, d store.Delivery, failure error, pause time.Duration) error {
	switch {
	case failure == nil:
	case d.Tries+1 < maxTries:
		// After a pause it is due before the next pass, and so keeps its turn.
		return h.Store.PostponeDelivery(ctx, d.ID, time.Now().Add(cmp.Or(pause, time.Second<<d.Tries)))
	default:
		h.Metrics.WebhooksDropped.Inc()
		h.Log.Warn("an event of the webhook was given up", "id", d.ID, "error", failure)
	}
	return h.Store.DeleteDelivery(ctx, d.ID)
}

func (h *Hook) send(ctx context.Context, d store.Delivery) (pause time.Duration, _ error) {
	id, now, body := d.ID.String(), time.Now(), []byte(d.Body)
	signature, _ := h.signer.Sign(id, now, body)                                           // it cannot fail
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, h.URL, bytes.NewReader(body)) // Open has checked the URL
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("User-Agent", "Rowfall")
	r.Header.Set(standard.HeaderWebhookID, id)
	r.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	r.Header.Set(standard.HeaderWebhookSignature, signature)
	client := http.Client{
		Transport: h.transport, Timeout: sendTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	answer, err := client.Do(r)
	if err != nil {
		return 0, errors.Unwrap(err) // without the URL
	}
	defer answer.Body.Close()
	if answer.StatusCode/100 == 2 {
		return 0, nil
	}
	if seconds, _ := strconv.ParseFloat(answer.Header.Get("Retry-After"), 64); seconds > 0 {
		pause = time.Duration(min(seconds, maxPause.Seconds()) * float64(time.Second))
	}
	return pause, fmt.Errorf("the receiver answered with status %d", answer.StatusCode)
}
