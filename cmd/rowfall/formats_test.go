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

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

// keepReplays lets a fixture's replays be as old as they are.
const keepReplays = "--replay-retention=876000h"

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

// wantAnswers checks that a server still says all that an earlier one said to a
// token's holder, and that the rounds among it verify.
func wantAnswers(server *harness.Process, token string, answers map[string]any) {
	server.T.Helper()
	for path, want := range answers {
		got := leaves(path, harness.Fetch[any](server.As(token), path), map[string]any{})
		for leaf, value := range leaves(path, want, map[string]any{}) {
			if got[leaf] != value {
				server.T.Errorf("%s is %v, want %v", leaf, got[leaf], value)
			}
		}
		if id, isRound := strings.CutPrefix(path, "/api/v1/rounds/"); isRound {
			verifyRound(server, uuid.MustParse(id))
		}
	}
}

func TestTheFirstFormatsDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	for name, database := range map[string]func(*testing.T) string{
		"in place": folderWithFixture,
		"moved to PostgreSQL": func(t *testing.T) string {
			flag, before := "--database-url="+pgtest.Database(t), readFixture(t, "rowfall.db")
			if harness.Command(t, "restore", flag, fixture(t, "rowfall.db")).Output(); !bytes.Equal(readFixture(t, "rowfall.db"), before) {
				t.Error("restoring changed the file")
			}
			return flag
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, server := readHoldings(t), harness.StartProcess(t, database(t), keepReplays)
			wantAnswers(server, h.Tokens.Ann, h.Answers)
			h.finishTheRoom(t, server)
		})
	}
}

func TestWhatTheFirstReleaseStoredHoldsUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	h, server := readHoldings(t), harness.StartProcess(t, folderWithFixture(t), keepReplays, "--admin-token="+harness.AdminToken)
	before := server.Me(h.Tokens.Ann)
	bans := harness.Fetch[proto.BanList](server.As(harness.AdminToken), "/api/v1/admin/bans").Bans
	if before.Rating == nil || len(bans) == 0 || !bans[0].Until.IsZero() {
		t.Fatalf("the rating is %v, and the bans are %+v", before.Rating, bans)
	}
	second := server.AddDevice(proto.NewDevice{RecoveryCode: server.Claim(h.Tokens.Ann, before.Name).RecoveryCode})
	for _, token := range []string{h.Tokens.Ann, second.Token} { // the first is what a saved link has
		wantAnswers(server, token, h.Answers)
	}
	server.As(second.Token).Request(http.MethodDelete, "/api/v1/me/devices/"+before.ID, "")
	harness.WantError(t, server.As(h.Tokens.Ann).Get("/api/v1/me"), http.StatusUnauthorized, proto.CodeWrongKey, "signed out")
}

func (h *holdings) finishTheRoom(t *testing.T, server *harness.Process) {
	link := server.Link(h.Room.Code)
	newcomer := proto.Join{Name: "Cat", Password: h.Room.Password, Token: h.Tokens.Banned}
	server.WantNoEntry(link, newcomer, proto.CodeBanned, "banned you")
	newcomer.Token = ""
	server.JoinAs(link, newcomer)
	server.JoinAs(server.URL+"/w/"+h.Room.WatchKey, proto.Join{})

	bob := server.JoinAs(link, proto.Join{Token: h.Tokens.Bob})
	b, want := bob.UntilBoard().Own, h.Room.Bob
	if b.Ack != want.Ack || b.Pieces != want.Pieces || b.Score != want.Score || b.Received != want.Received {
		t.Errorf("Bob's board is %+v, want %+v", b, want)
	}
	server.JoinAs(link, proto.Join{Token: h.Tokens.Ann, HostKey: h.Room.HostKey})
	bob.TopOut()
	bob.Result()
	verifyRound(server, h.Room.Round)
}

func TestTheFirstFormatsReplaysVerify(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"duel", "teams", "solo", "classic"} {
		if out := harness.Command(t, "replay", "verify", fixture(t, name+".rfr")).Output(); !strings.Contains(out, `"Ann"`) {
			t.Errorf("%s printed %q", name, out)
		}
	}
	cut := filepath.Join(t.TempDir(), "cut.rfr")
	if err := os.WriteFile(cut, readFixture(t, "duel.rfr")[:100], 0o600); err != nil {
		t.Fatal(err)
	}
	if verify := harness.Command(t, "replay", "verify", cut); verify.Wait() == 0 || !verify.Stderr.Contains("truncated") {
		t.Error("a truncated replay was not refused as one")
	}
}

func TestOnlyARankedReplayOutlivesTheRetention(t *testing.T) {
	t.Parallel()
	server := harness.StartProcess(t, folderWithFixture(t), "--replay-retention=1s", exemptLoopback)
	var me proto.Profile
	token, kept := readHoldings(t).Tokens.Ann, 0
	harness.Eventually(t, "one replay is left", func() bool {
		me = server.Me(token)
		kept = 0
		for _, h := range me.History {
			if server.Get(harness.RoundPath(h.Round)+"/replay").Status != http.StatusNotFound {
				kept++
			}
		}
		return kept == 1
	})
	if verifyRound(server, me.Bests[0].Round); len(me.History) != 4 {
		t.Errorf("%d results are left, want all 4", len(me.History))
	}
}
