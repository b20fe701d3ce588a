package loadtest

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// PollEvery is how long a tournament's page waits after each answer. It is the browser's, from web/src/tournament/data/feed.ts.
const PollEvery = 1500 * time.Millisecond

// follow polls as the tournament's page does, until it has seen the end.
func (t *Tournament) follow(ctx context.Context, b browser, heed func(*news)) {
	var body bytes.Buffer
	url := t.url
	for pause := rand.N(PollEvery); ; pause = PollEvery {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		n, err := t.poll(ctx, b, url, &body)
		if err != nil {
			t.run.Fail(ctx, err.Error())
			continue
		}
		if n.State == proto.TournamentOver {
			return
		}
		heed(n)
		url = fmt.Sprint(t.url, "?since=", n.Revision)
	}
}

func (t *Tournament) poll(ctx context.Context, b browser, url string, body *bytes.Buffer) (*news, error) {
	body.Reset()
	asked := time.Now()
	if err := b.getPacked(ctx, url, body); err != nil {
		return nil, err
	}
	t.pollTimes.Add(time.Since(asked))
	t.polls.Add(1)
	t.pollBytes.Add(int64(body.Len()))
	return t.news.read(body.Bytes())
}
