package room

import (
	"strconv"
	"strings"
)

// numberMark stands between a name and the number that tells namesakes apart. A
// cleaned name has only plain spaces, so nobody can type it.
const numberMark = "\u00a0"

// OwnName returns a name as its player gave it, without the number that a room
// adds for a namesake.
func OwnName(shown string) string {
	name, _, _ := strings.Cut(shown, numberMark+"(")
	return name
}

// typed returns a name as it comes back from a client that was shown it.
func typed(shown string) string { return strings.ReplaceAll(shown, numberMark, " ") }

// names counts the members and reserved seats that show each name, whatever its case.
type names map[string]int

func nameKey(shown string) string { return strings.ToLower(typed(shown)) }

// distinct returns a name that nobody shows: the one that is wanted, or that with a number.
func (ns names) distinct(wanted string) string {
	key := nameKey(wanted)
	if ns[key] == 0 {
		return wanted
	}
	for n := 2; ; n++ {
		if number := "(" + strconv.Itoa(n) + ")"; ns[key+" "+number] == 0 {
			return wanted + numberMark + number
		}
	}
}

func (ns names) hold(shown string) { ns[nameKey(shown)]++ }

func (ns names) release(shown string) {
	key := nameKey(shown)
	ns[key]--
	if ns[key] == 0 {
		delete(ns, key)
	}
}

// setName has a member show just this name.
func (p *people) setName(m *member, shown string) {
	p.names.release(m.name)
	m.name = shown
	p.names.hold(shown)
}

// rename gives a member the name that they ask for, or as near as is free.
func (p *people) rename(m *member, wanted string) {
	if wanted != "" && wanted != OwnName(m.name) && wanted != typed(m.name) {
		p.setName(m, "")
		p.setName(m, p.names.distinct(wanted))
	}
}
