package proto

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
)

// fill gives every part of v a value other than its zero.
func fill(v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case *json.RawMessage:
		*p = json.RawMessage(`{"a":1}`)
		return
	case *Params:
		*p = `{"a":1}`
		return
	case *uuid.UUID:
		*p = uuid.UUID{7}
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.String:
		v.SetString(`<"ß" 雨>`)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(3)
	default:
		v.SetUint(1)
	}
}

// samples returns one full message of each type, in the order of their names.
func samples(types map[string]reflect.Type) (list []any) {
	for _, name := range slices.Sorted(maps.Keys(types)) {
		msg := reflect.New(types[name])
		fill(msg.Elem())
		list = append(list, msg.Interface())
	}
	return list
}

func TestEveryMessageRoundTrips(t *testing.T) {
	for _, side := range []struct {
		types  map[string]reflect.Type
		decode func([]byte) (any, error)
	}{{fromClient, DecodeClient}, {fromServer, DecodeServer}} {
		for _, msg := range samples(side.types) {
			data := Encode(msg)
			got, err := side.decode(data)
			must(t, err)
			equal(t, string(data), got, msg)

			got, err = side.decode(append([]byte(`{"added_later":[{}],`), data[1:]...))
			must(t, err)
			equal(t, "with an unknown field", got, msg)

			for n := range data {
				if _, err := side.decode(data[:n]); err == nil {
					t.Errorf("%s was accepted", data[:n])
				}
			}
		}
	}
}

// Outside clients are written against these names.
func TestTheFixedNames(t *testing.T) {
	for text, want := range map[string]any{
		`{"type":"join","name":"Ada","role":"spectator","token":"t","password":"p","host_key":"k","predicts":true}`: &Join{
			Name: "Ada", Role: RoleSpectator, Token: "t", Password: "p", HostKey: "k", Predicts: true,
		},
		`{"type":"ready","ready":true}`: &Ready{Ready: true},
		`{"type":"sit"}`:                &Sit{},
		`{"type":"stand"}`:              &Stand{},
		`{"type":"leave"}`:              &Leave{},
		`{"type":"ping","id":"a"}`:      &Ping{ID: json.RawMessage(`"a"`)},
		`{"type":"input","seq":1,"actions":["left","right","left_wall","right_wall","cw","ccw","flip","soft","sonic","hard","hold"]}`: &Input{
			Seq: 1, Piece: -1, Actions: []engine.Action{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
		},
	} {
		got, err := DecodeClient([]byte(text))
		must(t, err)
		equal(t, text, got, want)
	}
	for _, msg := range samples(fromServer) {
		var fields map[string]any
		must(t, json.Unmarshal(Encode(msg), &fields))
		for _, name := range map[any][]string{
			"welcome": {"id", "token", "role"},
			"room":    {"phase", "host", "settings", "players", "spectators"},
			"start":   {"round", "rules", "starts_in_ms", "seat"},
			"result":  {"round", "winners"},
			"pong":    {"id", "tick"},
			"error":   {"code", "message"},
		}[fields["type"]] {
			if fields[name] == nil {
				t.Errorf("%s has no %s", fields["type"], name)
			}
		}
	}
}

func TestBadMessagesNameTheFault(t *testing.T) {
	for text, fault := range map[string]string{
		``:                                      "malformed JSON",
		`{"type":"sit"}{}`:                      "malformed JSON",
		`[]`:                                    "expected a JSON object, not array",
		`null`:                                  "unknown message type",
		`{"type":7}`:                            `"type" cannot be number`,
		`{"type":"welcome"}`:                    `unknown message type "welcome"`,
		`{"type":"ready","ready":"yes"}`:        `ready: "ready" cannot be string`,
		"{\"type\":\"join\",\"name\":\"\xff\"}": "not valid UTF-8",
	} {
		_, err := DecodeClient([]byte(text))
		wantError(t, err, fault)
	}
	if _, err := DecodeServer([]byte(`{"type":"added_later"}`)); !errors.Is(err, ErrUnknownType) {
		t.Errorf("a client cannot tell a message to skip from %v", err)
	}
}

func FuzzMessage(f *testing.F) {
	for _, msg := range slices.Concat(samples(fromClient), samples(fromServer)) {
		f.Add(Encode(msg))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, decode := range []func([]byte) (any, error){DecodeClient, DecodeServer} {
			msg, err := decode(data)
			if err != nil {
				continue
			}
			again, err := decode(Encode(msg))
			must(t, err)
			equal(t, "encoded again", string(Encode(again)), string(Encode(msg)))
		}
	})
}
