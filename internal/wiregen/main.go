// Command wiregen prints the TypeScript for what the server and the browser say
// to each other. `make wire` runs it.
//
// It declares package proto's numbers, error codes, message tables and structs
// with JSON tags, a replay's script, and all that those refer to. Two tags
// refine a field's type:
//
//   - choices:"a b" makes it a union of strings.
//   - ts:"T" gives it the TypeScript type T. Beside choices, it names that union.
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	src, err := load(protoPath, playbackPath, analysisPath, enginePath, coachPath)
	if err != nil {
		log.Fatalf("wiregen: %v", err)
	}
	text, err := wire(src)
	if err == nil {
		_, err = os.Stdout.WriteString(text)
	}
	if err != nil {
		log.Fatalf("wiregen: %v", err)
	}
}
