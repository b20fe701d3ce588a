package server_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
)

// A refusal is one call of proto.Refuse in the source.
type refusal struct {
	code, reason, message string
	params                []string
}

func refusalsInTheSource(t *testing.T) (all []refusal) {
	text := func(e ast.Expr) string {
		s, err := strconv.Unquote(types.ExprString(e))
		if err != nil {
			t.Errorf("%s must be written out", types.ExprString(e))
		}
		return s
	}
	note := func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		if ok && strings.TrimPrefix(types.ExprString(call.Fun), "proto.") == "Refuse" && types.ExprString(call.Args[1]) != "code" {
			r := refusal{code: types.ExprString(call.Args[0]), reason: text(call.Args[1]), message: text(call.Args[2])}
			for pair := range slices.Chunk(call.Args[3:], 2) {
				r.params = append(r.params, text(pair[0]))
			}
			all = append(all, r)
		}
		return true
	}
	for _, root := range []string{".", "../room", "../proto"} {
		harness.Check(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			ast.Inspect(file, note)
			return err
		}))
	}
	return all
}

// placeholders finds those of an ICU message too, whose branches have more than a name in them.
func placeholders(message string) (names []string) {
	for _, found := range regexp.MustCompile(`\{([a-z_]+)(?:\}|, (?:plural|select|number))`).FindAllStringSubmatch(message, -1) {
		names = append(names, found[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// forPrograms are the reasons that the browser never meets, beside most of those for a bad message.
const forPrograms = `wrong_method no_route route_shut monitors_only nodes_only wrong_cluster_secret token_needed no_webhook no_leaderboard
	bad_start_time bad_format malformed_settings reserved_count reserved_team third_place_misplaced swiss_rounds_misplaced finals_misplaced
	rated_terms_fixed standing_not_match program_in_rated_seat only_searching too_many_previews winner_not_in_match no_bracket_match`

func TestEveryErrorHasAReasonItsValuesAndWordsInTheClient(t *testing.T) {
	t.Parallel()
	var words map[string]string
	harness.Check(t, json.Unmarshal([]byte(readFiles(t, "../web/src/lang/en/errors.json")), &words))
	seen := map[string]refusal{}
	for _, r := range refusalsInTheSource(t) {
		if other, again := seen[r.reason]; again && (other.message != r.message || !slices.Equal(other.params, r.params)) {
			t.Errorf("%s stands for %q and for %q", r.reason, other.message, r.message)
		}
		seen[r.reason] = r
		wantEqual(t, "the values of "+r.reason, slices.Sorted(slices.Values(r.params)), placeholders(r.message))
		worded, has := words["reason."+r.reason]
		if !has && r.code != "proto.CodeBadMessage" && !slices.Contains(strings.Fields(forPrograms), r.reason) {
			t.Errorf("the client has no words for %s", r.reason)
		}
		for _, name := range placeholders(worded) {
			if !slices.Contains(r.params, name) {
				t.Errorf("the client's words for %s need %s", r.reason, name)
			}
		}
	}
	for key := range words {
		if reason, ok := strings.CutPrefix(key, "reason."); ok && seen[reason].reason == "" {
			t.Errorf("the server never gives the reason %s", reason)
		}
	}
}

func TestReasonAndParamsComeOverHTTPAndTheSocket(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		const want = `{"code":"bad_settings","message":"seats must be a whole number from 2 to 100, not 101",` +
			`"reason":"out_of_range","params":{"field":"seats","max":100,"min":2,"value":"101"}}`
		wantEqual(t, "over HTTP", s.Request(http.MethodPost, "/api/v1/rooms", `{"settings":{"seats":101}}`).Body, `{"error":`+want+"}\n")
		told, _ := json.Marshal(s.Join(s.Create("{}").URL, "Ann").Try(&proto.Configure{Settings: []byte(`{"seats":101}`)}))
		wantEqual(t, "over the socket", string(told), want)
		wantEqual(t, "without values", strings.HasSuffix(s.Get("/api/v1/players/x").Body, `"reason":"no_player","params":{}}}`+"\n"), true)
	})
}
