package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/client"
)

// fixture returns the path of a file that the first release wrote. Every release
// must open these, so they never change: a new format adds a folder of its own.
func fixture(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", "format1", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func readFixture(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(fixture(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// holdings is what the fixture's database holds, as its own server told it.
type holdings struct {
	Tokens struct{ Ann, Bob, Banned string }
	Room   struct {
		proto.CreatedRoom
		Password string
		Round    uuid.UUID
		Bob      struct{ Ack, Pieces, Score, Received int }
	}
	Answers map[string]any // to Ann, by path
}

func readHoldings(t *testing.T) (h holdings) {
	t.Helper()
	if err := json.Unmarshal(readFixture(t, "holds.json"), &h); err != nil {
		t.Fatal(err)
	}
	return h
}

// folderWithFixture returns the flag for a data folder with the fixture in it.
func folderWithFixture(t *testing.T) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "rowfall.db"), readFixture(t, "rowfall.db"), 0o600); err != nil {
		t.Fatal(err)
	}
	return "--data-dir=" + dir
}

// leaves flattens JSON to its values by path, so that later releases may add fields.
func leaves(path string, value any, into map[string]any) map[string]any {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			leaves(path+"."+name, field, into)
		}
	case []any:
		into[path+".length"] = len(value)
		for i, item := range value {
			leaves(fmt.Sprint(path, ".", i), item, into)
		}
	default:
		into[path] = value
	}
	return into
}

func TestTheFirstFormatsDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	for name, database := range map[string]func(*testing.T) string{
		"in place": folderWithFixture,
		"moved to PostgreSQL": func(t *testing.T) string {
			flag, before := "--database-url="+pgtest.Database(t), readFixture(t, "rowfall.db")
			if succeed(t, "restore", flag, fixture(t, "rowfall.db")); !bytes.Equal(readFixture(t, "rowfall.db"), before) {
				t.Error("restoring changed the file")
			}
			return flag
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, server := readHoldings(t), startServer(t, database(t), "--replay-retention=876000h")
			for path, want := range h.Answers {
				var answer any
				server.await(path, h.Tokens.Ann, &answer)
				got := leaves(path, answer, map[string]any{})
				for leaf, value := range leaves(path, want, map[string]any{}) {
					if got[leaf] != value {
						t.Errorf("%s is %v, want %v", leaf, got[leaf], value)
					}
				}
				if id, isRound := strings.CutPrefix(path, "/api/v1/rounds/"); isRound {
					server.verifyRound(uuid.MustParse(id))
				}
			}
			h.finishTheRoom(t, server)
		})
	}
}

func (h *holdings) finishTheRoom(t *testing.T, server *process) {
	link := server.url + "/r/" + h.Room.Code
	newcomer := proto.Join{Name: "Cat", Password: h.Room.Password, Token: h.Tokens.Banned}
	if _, err := client.Dial(within(t), link, newcomer, client.Options{}); err == nil || !strings.Contains(err.Error(), "banned you") {
		t.Errorf("the banned player got %v", err)
	}
	newcomer.Token = ""
	join(t, link, newcomer)
	join(t, server.url+"/w/"+h.Room.WatchKey, proto.Join{})

	bob := join(t, link, proto.Join{Token: h.Tokens.Bob})
	b, want := bob.until("his board is back", func(v view) bool { return v.own.Own }).own, h.Room.Bob
	if b.Ack != want.Ack || b.Pieces != want.Pieces || b.Score != want.Score || b.Received != want.Received {
		t.Errorf("Bob's board is %+v, want %+v", b, want)
	}
	join(t, link, proto.Join{Token: h.Tokens.Ann, HostKey: h.Room.HostKey})
	bob.topOut()
	bob.result()
	server.verifyRound(h.Room.Round)
}

func TestTheFirstFormatsReplaysVerify(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"duel", "teams", "solo", "classic"} {
		if out := succeed(t, "replay", "verify", fixture(t, name+".rfr")); !strings.Contains(out, `"Ann"`) {
			t.Errorf("%s printed %q", name, out)
		}
	}
	cut := filepath.Join(t.TempDir(), "cut.rfr")
	if err := os.WriteFile(cut, readFixture(t, "duel.rfr")[:100], 0o600); err != nil {
		t.Fatal(err)
	}
	if verify := (launch{args: []string{"replay", "verify", cut}}).start(t); verify.wait() == 0 || !strings.Contains(verify.stderr.String(), "truncated") {
		t.Error("a truncated replay was not refused as one")
	}
}

func TestOnlyARankedReplayOutlivesTheRetention(t *testing.T) {
	t.Parallel()
	server := startServer(t, folderWithFixture(t), "--replay-retention=1s", exemptLoopback)
	var me proto.Profile
	token, kept := readHoldings(t).Tokens.Ann, 0
	eventually(t, "one replay is left", func() bool {
		server.await("/api/v1/me", token, &me)
		kept = 0
		for _, h := range me.History {
			if status, _ := server.get("/api/v1/rounds/" + h.Round.String() + "/replay"); status != http.StatusNotFound {
				kept++
			}
		}
		return kept == 1
	})
	if server.verifyRound(me.Bests[0].Round); len(me.History) != 4 {
		t.Errorf("%d results are left, want all 4", len(me.History))
	}
}
