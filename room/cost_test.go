package room_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rowfall/rowfall/internal/allocs"
	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

func TestAHostCannotMakeALargeRoomSendMuch(t *testing.T) {
	t.Parallel()
	const seconds, spectators = 60, 200
	for name, commands := range map[string][]any{
		"configure": {&proto.Configure{Settings: []byte(`{"first_to":2}`)}, &proto.Configure{Settings: []byte(`{"first_to":3}`)}},
		"pause":     {&proto.StartNow{}, &proto.Pause{}, &proto.Resume{}},
		"restart":   {&proto.StartNow{}, &proto.EndMatch{}},
	} {
		settings, err := proto.ParseSettings(proto.DefaultSettings(), []byte(`{"seats":100,"countdown":10}`))
		must(t, err)
		r, out := room.New(room.Config{Settings: settings}), &room.Output{}
		for conn := range room.Conn(1 + spectators) {
			role := map[bool]proto.Role{true: proto.RoleSpectator}[conn > 0]
			must(t, r.Join(out, room.Entry{Conn: 1 + conn, ID: fmt.Sprint(conn), Name: "Ada", Role: role}))
		}
		must(t, r.Handle(out, 1, &proto.AddBot{Level: 1, Count: 99}))
		states, random := 0, rand.New(rand.NewPCG(1, 2))
		for range seconds * second {
			out.Reset()
			_ = r.Handle(out, 1, commands[random.IntN(len(commands))]) // most are refused
			r.Tick(out)
			for _, send := range out.Sends {
				if send.To == 2 && len(send.Data) > 10<<10 {
					states++
				}
			}
		}
		if states < seconds/4 || states > 2*seconds {
			t.Errorf("%s: a spectator was sent the whole state %d times in %d seconds", name, states, seconds)
		}
	}
}

func TestNoSnapshotAllocatesOutOfProportionToItsSize(t *testing.T) {
	var kinds []byte
	var sections [][]byte
	for rest := sampleSnapshot(t); len(rest) > 0; {
		size, n := binary.Varint(rest[1:])
		kinds, sections, rest = append(kinds, rest[0]), append(sections, rest[1+n:][:size]), rest[1+n:][size:]
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range testsize.Pick(300, 10_000) {
		i := random.IntN(len(sections)) * random.IntN(2)
		var snapshot []byte
		for j, section := range slices.Replace(slices.Clone(sections), i, i+1, allocs.Swell(random, sections[i], 16<<10)) {
			snapshot = append(binary.AppendVarint(append(snapshot, kinds[j]), int64(len(section))), section...)
		}
		// Three bytes of JSON can stand for a whole standing, in a list that is copied as it grows.
		if got, most := allocs.Bytes(func() { _, _ = room.Restore(snapshot) }), 256<<10+400*len(snapshot); got > most {
			t.Fatalf("snapshot %d has %d bytes and allocates %d, want at most %d", n, len(snapshot), got, most)
		}
	}
}
