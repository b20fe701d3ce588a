// Command transcribe plays seeded random games and prints each as a line of
// JSON: all that it was fed, and its state after every tick. The client's tests
// play the same games through their twin of the engine, and compare.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"log"
	"os"
)

func main() {
	games := flag.Uint64("games", 1, "how many games to play")
	first := flag.Uint64("seed", 1, "the seed of the first game; each further game takes the next")
	flag.Parse()

	out := bufio.NewWriter(os.Stdout)
	for i := range *games {
		t, err := transcribe(*first + i)
		if err == nil {
			err = json.NewEncoder(out).Encode(t)
		}
		if err != nil {
			log.Fatalf("seed %d: %v", *first+i, err)
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
