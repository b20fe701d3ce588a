package server_test

import (
	"math"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/secret"
)

func TestProgressHasTheRatingAfterEachQuickMatch(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann := proto.Join{Name: "Ann", Token: secret.NewToken()}
		id, _ := secret.ID(ann.Token)
		var ratings []int
		for _, wins := range []bool{true, false, true} {
			her, other := s.Search(ann), s.Search(proto.Join{Name: "Bob"})
			winner, loser := s.TakeSeat(her), s.TakeSeat(other)
			if !wins {
				winner, loser = loser, winner
			}
			loser.PlayUntil(harness.Placed(2))
			loser.Send(&proto.Leave{})
			winner.Result()
			winner.Send(&proto.Leave{})
			time.Sleep(time.Minute)
			ratings = append(ratings, int(math.Round(s.Me(ann.Token).Rating.Rating)))
		}

		series := harness.Fetch[proto.Progress](s.Site, "/api/v1/players/"+id+"/progress").Series
		if len(series) != 1 || series[0].Board != "rating" {
			t.Fatalf("the series are %+v", series)
		}
		var values []int
		var last time.Time
		for _, step := range series[0].Steps {
			if !step.PlayedAt.After(last) {
				t.Errorf("a step at %v follows one at %v", step.PlayedAt, last)
			}
			values, last = append(values, step.Value), step.PlayedAt
		}
		wantEqual(t, "the steps", values, ratings)
		if ratings[1] >= ratings[0] || ratings[2] <= ratings[1] {
			t.Errorf("after a win, a loss and a win: %v", ratings)
		}
	})
}
