package harness

import (
	"testing"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// A Node is a [*Server] or a [*Process].
type Node interface{ site() Site }

func (s Site) site() Site { return s }

// A Cluster is the nodes that share a database, oldest first.
type Cluster[N Node] []N

// StartCluster runs nodes in the test's process, on config's DatabaseURL. It
// returns once each knows every other.
func StartCluster(t *testing.T, nodes int, config server.Config) (c Cluster[*Server]) {
	t.Helper()
	config.AdminToken = AdminToken
	for range nodes {
		c = append(c, Start(t, config))
	}
	c.AwaitEachOther()
	return c
}

// StartProcessCluster is StartCluster for tests that kill or freeze a node.
func StartProcessCluster(t *testing.T, nodes int, databaseURL string, flags ...string) (c Cluster[*Process]) {
	t.Helper()
	flags = append(flags, "--database-url="+databaseURL, "--admin-token="+AdminToken, "--log-level=debug")
	for range nodes {
		c = append(c, Launch{Binary: RaceBinary(t), Args: flags}.ServeLoopback(t))
	}
	c.AwaitEachOther()
	return c
}

// AwaitEachOther waits until these nodes, and no more, hold a lease.
func (c Cluster[N]) AwaitEachOther() {
	for _, node := range c {
		node.site().T.Helper()
		node.site().AwaitMetric("rowfall_cluster_nodes", float64(len(c)))
	}
}

// WantQuickMatch checks that searchers on the first two nodes meet, and that
// every node has the winner's rating.
func (c Cluster[N]) WantQuickMatch() {
	first, second := c[0].site(), c[1].site()
	t := first.T
	t.Helper()
	ann, bob := first.Search(proto.Join{Name: "Ann"}), second.Search(proto.Join{Name: "Bob"})
	ann, bob = second.TakeSeat(ann), first.TakeSeat(bob)
	bob.Until("the match has begun", func(v View) bool { return v.Room.Rated && v.Room.Phase == proto.Playing })
	bob.Send(&proto.Leave{})
	for _, node := range c {
		var rating *proto.Rating
		Eventually(t, "each node has the rating", func() bool {
			rating = Await[proto.Profile](node.site(), "/api/v1/players/"+ann.ID).Rating
			return rating != nil
		})
		if rating.Matches != 1 || rating.Change <= 0 {
			t.Errorf("the winner's rating is %+v, want it risen by one match", rating)
		}
	}
}
