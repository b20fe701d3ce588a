package tournament

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"

	"github.com/rowfall/rowfall/proto"
)

// Standings returns them as a spreadsheet's CSV.
func (s *Snapshot) Standings() []byte {
	entrants := map[string]proto.TournamentEntrant{}
	for _, en := range s.Public.Entrants {
		entrants[en.ID] = en
	}
	columns := 8
	if s.Terms.Format == proto.Swiss {
		columns++
	}
	rows := [][]string{[]string{"place", "name", "seed", "status", "wins", "losses", "rounds_won", "rounds_lost", "buchholz"}[:columns]}
	for _, p := range s.Public.Standings {
		en, n := entrants[p.Entrant], strconv.Itoa
		rows = append(rows, []string{
			n(p.Place), asText(en.Name), n(en.Seed), string(en.Status), n(p.Wins), n(p.Losses), n(p.RoundsWon), n(p.RoundsLost), n(p.Buchholz),
		}[:columns])
	}
	file := bytes.NewBufferString("\ufeff") // without it Excel does not read UTF-8
	w := csv.NewWriter(file)
	w.UseCRLF = true
	_ = w.WriteAll(rows) // writing to memory cannot fail
	return file.Bytes()
}

var (
	// Where the list separator is a semicolon, a spreadsheet starts a cell after one.
	formula = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)
	// These would be turned into a number, a date, a time or a truth value.
	value = regexp.MustCompile(`(?i)^(true|false|[\d\s.,:/%()$€£-]*\d[\d\s.,:/%()$€£-]*(e[+-]?\d+|[ap]m)?|` +
		`[\d\s./-]*` + month + `[\s.,/-]*\d[\d\s.,/-]*|\d[\d\s./-]*` + month + `)$`)
)

const month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)`

// asText puts an apostrophe where a spreadsheet would take a name for anything else.
func asText(name string) string {
	if name = formula.ReplaceAllString(name, "$1'$2"); value.MatchString(name) {
		return "'" + name
	}
	return name
}
