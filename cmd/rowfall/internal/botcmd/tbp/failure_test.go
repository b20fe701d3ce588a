//go:build unix

package tbp

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rowfall/rowfall/engine/bot"
)

// firstFailure starts a program, asks it for one move and closes it.
func firstFailure(ctx context.Context, command []string, stderr io.Writer, timeout time.Duration) error {
	p, err := Start(ctx, command, stderr, timeout)
	if err != nil {
		return err
	}
	defer p.Close()
	g := gameOf("TIO")
	s, err := p.Suggest(ctx, g)
	if err == nil {
		_, err = p.Play(g, s, bot.MaxLevel)
	}
	return err
}

func checkReaped(t *testing.T, log *transcript) {
	t.Helper()
	pid, err := strconv.Atoi(log.lines()[0])
	if err != nil {
		t.Fatalf("the child did not give its id: %q", log)
	}
	// Signal 0 finds a zombie too.
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("process %d is still there (%v)", pid, err)
	}
}

func TestEachFailureIsExplainedAndReaped(t *testing.T) {
	const ready = `{"type":"ready"}`
	for name, c := range map[string]struct {
		on    string
		steps []string
		want  string
	}{
		"crashes at launch":    {"launch", []string{"exit 3"}, `the program ended (exit status 3) before it sent "info"`},
		"crashes on the rules": {"rules", []string{"exit 4"}, `the program ended (exit status 4) before it sent "ready"`},
		"crashes on start":     {"start", []string{"exit 5"}, "the program ended (exit status 5)"},
		"leaves when asked":    {"suggest", []string{"exit 0"}, `the program ended (exit status 0) before it sent "suggestion"`},
		"closes its output":    {"suggest", []string{"close", "hang"}, `the program closed its output before it sent "suggestion"`},

		"hangs at launch":    {"launch", []string{"hang"}, `the program sent no "info" within`},
		"hangs on the rules": {"rules", []string{"hang"}, `the program sent no "ready" within`},
		"hangs on start":     {"start", []string{"hang"}, `the program sent no "suggestion" within`},
		"answers amiss":      {"suggest", []string{ready}, `the program sent no "suggestion" within`},

		"refuses the rules": {
			"rules", []string{`{"type":"error","reason":"unsupported_rules"}`, "exit 1"},
			`the program refused to play: "unsupported_rules"`,
		},
		"gives up": {"suggest", []string{`{"type":"error","reason":"\u001b[2J"}`}, `refused to play: "\x1b[2J"`},

		"writes text":           {"launch", []string{"Loading weights"}, `the program wrote "Loading weights": malformed JSON`},
		"writes no object":      {"rules", []string{"[1]"}, "expected a JSON object, not array"},
		"writes a wrong type":   {"suggest", []string{`{"type":"suggestion","moves":7}`}, `"moves" cannot be number`},
		"writes a line forever": {"suggest", []string{"repeat aaaaaaaaaaaaaaaa"}, "a line of over 1048576 bytes"},
		"writes lines forever":  {"suggest", []string{"repeat {\"type\":\"log\"}\n"}, `sent no "suggestion" within`},

		"suggests nothing": {"suggest", []string{suggestion()}, "no move to play: the program suggested nothing"},
		"suggests null":    {"suggest", []string{`{"type":"suggestion","moves":null}`}, "the program suggested nothing"},
		"suggests a null":  {"suggest", []string{suggestion("null")}, "names no piece or no orientation"},
		"suggests garbage": {"suggest", []string{suggestion(move("G", "north", 4, 0))}, "names no piece or no orientation"},
		"suggests sideways": {
			"suggest", []string{suggestion(move("T", "up", 4, 0))}, `"T" facing "up" at x=4 y=0, names no piece or no orientation`,
		},
		"suggests mid-air":     {"suggest", []string{suggestion(move("T", "north", 4, 9))}, "at x=4 y=9, is out of reach"},
		"suggests far away":    {"suggest", []string{suggestion(move("T", "north", -1<<31, 1<<30))}, "is out of reach"},
		"suggests a far piece": {"suggest", []string{suggestion(move("O", "north", 4, 0))}, "is out of reach"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var log transcript
			var err error
			// A short timeout keeps the hangs quick. On a busy machine it may strike
			// before the child has come to its fault, and is then doubled.
			for timeout := 250 * time.Millisecond; timeout < patience; timeout *= 2 {
				log.Reset()
				err = firstFailure(t.Context(), script{c.on: c.steps}.command(), &log, timeout)
				if err == nil || log.Len() > 0 && strings.Contains(err.Error(), c.want) {
					break
				}
			}
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
			if errors.Is(err, ErrNoMove) != strings.HasPrefix(name, "suggests") {
				t.Errorf("%v is wrong about whether the program can go on", err)
			}
			checkReaped(t, &log)
		})
	}
}

func TestAProgramThatCannotStart(t *testing.T) {
	for _, command := range []string{"rowfall-has-no-such-bot", t.TempDir()} {
		err := firstFailure(t.Context(), []string{command}, io.Discard, patience)
		if err == nil || !strings.Contains(err.Error(), "cannot start the program") || !strings.Contains(err.Error(), command) {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestAProgramThatStopsReading(t *testing.T) {
	var log transcript
	p := started(t, script{"start": {"hang"}}, &log)
	p.process.timeout = 250 * time.Millisecond
	var err error
	for err == nil { // until the pipe is full
		err = p.process.send(positionOf(new(gameOf("T"))).start())
	}
	if p.Close(); err.Error() != "the program stopped reading its input" {
		t.Errorf("got %v", err)
	}
	checkReaped(t, &log)
}

func TestCancellingEndsAWait(t *testing.T) {
	var log transcript
	p := started(t, script{"start": {"hang"}}, &log)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Suggest(ctx, gameOf("T")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	p.Close()
	checkReaped(t, &log)
}

func TestStopReportsACrashWhileIdle(t *testing.T) {
	p := started(t, script{"rules": {`{"type":"ready"}`, "exit 9"}}, io.Discard)
	defer p.Close()
	<-p.process.exited
	if err := p.Stop(); err == nil || err.Error() != "the program ended (exit status 9)" {
		t.Errorf("got %v", err)
	}
}

func TestCloseKillsWhatIgnoresQuitAndWhatItStarted(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	started(t, script{"rules": {"fork", `{"type":"ready"}`}, "quit": {"hang"}}, w).Close()

	// Both processes hold the pipe open for as long as they live.
	if err := errors.Join(w.Close(), r.SetDeadline(time.Now().Add(patience))); err != nil {
		t.Fatal(err)
	}
	var log transcript
	if _, err := log.ReadFrom(r); err != nil {
		t.Errorf("a process is left: %v", err)
	}
	checkReaped(t, &log)
}
