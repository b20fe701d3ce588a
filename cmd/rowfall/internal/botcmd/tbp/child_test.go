package tbp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const childFlag = "-as-child"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == childFlag {
		runChild(os.Args[2])
		return
	}
	// Under the race detector a process otherwise sleeps for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

// A script says what the child does on "launch" and on each type of message:
// a list of lines to write, and of the verbs that runChild knows.
type script map[string][]string

// command returns the command line of this binary, as a child that follows s,
// and otherwise greets and quits as it should.
func (s script) command() []string {
	all := script{
		"launch": {`{"type":"info","name":"Scripted","version":null,"author":null,"features":null}`},
		"rules":  {`{"type":"ready"}`},
		"quit":   {"exit 0"},
	}
	maps.Copy(all, s)
	text, _ := json.Marshal(all)
	return []string{os.Args[0], childFlag, string(text)}
}

// runChild writes its process id to standard error, and then all that it reads.
func runChild(text string) {
	var s script
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		panic(err)
	}
	fmt.Fprintln(os.Stderr, os.Getpid())
	act(s["launch"])
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		fmt.Fprintln(os.Stderr, in.Text())
		var message bare
		if err := json.Unmarshal(in.Bytes(), &message); err != nil {
			panic(err)
		}
		act(s[message.Type])
	}
}

func act(steps []string) {
	for _, step := range steps {
		switch verb, rest, _ := strings.Cut(step, " "); verb {
		case "exit":
			status, _ := strconv.Atoi(rest)
			os.Exit(status)
		case "hang":
			time.Sleep(time.Minute)
		case "close":
			_ = os.Stdout.Close()
		case "repeat":
			for end := time.Now().Add(time.Minute); time.Now().Before(end); {
				fmt.Print(strings.Repeat(rest, 100))
			}
		case "fork":
			helper := exec.Command(os.Args[0], childFlag, `{"launch":["hang"]}`)
			helper.ExtraFiles = []*os.File{os.Stderr}
			if err := helper.Start(); err != nil {
				panic(err)
			}
		default:
			fmt.Println(step)
		}
	}
}

// A transcript is a child's standard error. Read it only once the child is closed.
type transcript struct{ bytes.Buffer }

func (t *transcript) lines() []string { return strings.Split(strings.TrimSpace(t.String()), "\n") }

// heard returns the messages that the child read.
func (t *transcript) heard() []string { return t.lines()[1:] }

func (t *transcript) types() string {
	var types []string
	for _, line := range t.heard() {
		var message bare
		_ = json.Unmarshal([]byte(line), &message)
		types = append(types, message.Type)
	}
	return strings.Join(types, " ")
}
