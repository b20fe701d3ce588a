//go:build linux

// Command bench measures the server on one core beside a bare relay, with the
// load on another. `make bench` and `make soak` run it, and it uses loopback only.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
	"time"
)

var (
	binary    = flag.String("server", "", "the rowfall binary")
	baseline  = flag.String("baseline", "", "another binary, to run the cases of one node with too")
	duration  = flag.Duration("duration", 8*time.Second, "how long most runs measure; the others keep in proportion")
	repeats   = flag.Int("repeats", 5, "how often each case runs")
	only      = flag.String("only", "", "run the cases whose names match this regular expression")
	profile   = flag.String("profile", "", "write a CPU profile of the last run to this file, and a heap profile to its name with .heap")
	nginxSite = flag.String("nginx-site", "deploy/nginx/root.conf", "the balancer's configuration")
	soakFor   = flag.Int("soak", 0, "run no cases, but a soak of this many minutes")
	relayAt   = flag.String("relay", "", "be the relay, at this address")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *relayAt != "" {
		log.Fatal(serveRelay(*relayAt))
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if *soakFor != 0 {
		return soak(ctx, *soakFor)
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	cases := slices.DeleteFunc(allCases(), func(c benchCase) bool { return !wanted.MatchString(c.name) })
	searches := wanted.MatchString(searchName)
	if len(cases) == 0 && !searches {
		return fmt.Errorf("no case matches %q", *only)
	}

	// What has been measured is printed even if a later run fails.
	results, err := takeTurns(ctx, cases)
	var most string
	if err == nil && searches {
		most, err = search(func(players int) (relay, duels *result, err error) { return measurePair(ctx, players) })
	}
	return errors.Join(err, printTables(os.Stdout, cases, results, most))
}

// takeTurns runs the cases in turn, so that a machine that drifts affects them all alike.
func takeTurns(ctx context.Context, cases []benchCase) (results, error) {
	all := results{}
	for repeat := range *repeats {
		for _, c := range cases {
			log.Printf("run %d of %d: %s", repeat+1, *repeats, c.name)
			r, err := c.run(ctx)
			if err != nil {
				return all, err
			}
			all[c.name] = append(all[c.name], r)
		}
	}
	return all, nil
}
