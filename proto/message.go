// Package proto defines what a Rowfall server and its clients say to each
// other: the messages, the board diffs, and their JSON and binary encodings.
// docs/protocol.md describes the same for clients in other languages.
//
// A message is a pointer to one of this package's structs. Frames are the
// exception: a frame only means something against the boards that it changes,
// so it is written with [AppendFrame] and read with [Boards.Apply].
package proto

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"unicode/utf8"
)

// The WebSocket subprotocols. They mean the same.
const (
	// BinaryProtocol carries inputs and frames as binary, and the rest as JSON.
	BinaryProtocol = "rowfall.v1"
	// JSONProtocol carries everything as JSON. It is the default.
	JSONProtocol = "rowfall.v1.json"
)

// The largest messages that each side may send, in bytes.
const (
	MaxClientMessage = 4 << 10
	MaxServerMessage = 1 << 20
)

var (
	fromClient = map[string]reflect.Type{
		"join": of[Join](), "ready": of[Ready](), "sit": of[Sit](), "stand": of[Stand](),
		"input": of[Input](), "ping": of[Ping](), "leave": of[Leave](),
		"chat": of[Say](), "focus": of[Focus](), "target": of[Target](),

		"configure": of[Configure](), "access": of[Access](), "start_now": of[StartNow](),
		"kick": of[Kick](), "mute": of[Mute](), "move": of[Move](), "hand_over": of[HandOver](),
		"add_bot": of[AddBot](), "pause": of[Pause](), "resume": of[Resume](),
		"void": of[Void](), "set_score": of[SetScore](), "end_match": of[EndMatch](), "finish": of[Finish](),
		"hold_start": of[Hold](), "set_title": of[SetTitle](),
	}
	fromServer = map[string]reflect.Type{
		"welcome": of[Welcome](), "you": of[You](), "room": of[Room](), "start": of[Start](),
		"frame": of[Frame](), "result": of[Result](), "pong": of[Pong](), "pings": of[Pings](),
		"chat": of[Chat](), "error": of[Error](), "searching": of[Searching](), "matched": of[Matched](),
	}
	typeNames = func() map[reflect.Type]string {
		names := map[reflect.Type]string{}
		for _, side := range []map[string]reflect.Type{fromClient, fromServer} {
			for name, t := range side {
				names[reflect.PointerTo(t)] = name
			}
		}
		return names
	}()
)

func of[T any]() reflect.Type { return reflect.TypeFor[T]() }

// Encode returns a message as JSON. It panics if msg is not a message.
func Encode(msg any) []byte {
	name, ok := typeNames[reflect.TypeOf(msg)]
	body, err := json.Marshal(msg)
	if !ok || err != nil {
		panic(fmt.Sprintf("proto: cannot encode %T: %v", msg, err))
	}
	head := `{"type":"` + name + `"`
	if len(body) > len("{}") {
		head += ","
	}
	return append([]byte(head), body[1:]...)
}

// ErrUnknownType is wrapped by the error for a message of a type that this
// version does not know. Clients should skip such messages.
var ErrUnknownType = errors.New("unknown message type")

// DecodeClient reads a JSON message that a client sent.
func DecodeClient(data []byte) (any, error) { return decode(data, fromClient) }

// DecodeServer reads a JSON message that a server sent.
func DecodeServer(data []byte) (any, error) { return decode(data, fromServer) }

func decode(data []byte, types map[string]reflect.Type) (any, error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := Unmarshal(data, &head); err != nil {
		return nil, err
	}
	t, ok := types[head.Type]
	if !ok {
		return nil, fmt.Errorf("%w %.32q", ErrUnknownType, head.Type)
	}
	msg := reflect.New(t).Interface()
	var err error
	if own, ok := msg.(json.Unmarshaler); ok {
		err = own.UnmarshalJSON(data) // the library would read it twice more on the way there
	} else {
		err = json.Unmarshal(data, msg)
	}
	if err = explain(err); err != nil {
		return nil, fmt.Errorf("%s: %w", head.Type, err)
	}
	return msg, nil
}

// Unmarshal is json.Unmarshal for text from outside: it insists on UTF-8, and
// its errors speak of JSON and not of Go's types.
func Unmarshal(data []byte, v any) error {
	if !utf8.Valid(data) {
		return errors.New("the text is not valid UTF-8")
	}
	return explain(json.Unmarshal(data, v))
}

// embedded finds the Go names in the path of a field.
var embedded = regexp.MustCompile(`\b[A-Z]\w*\.`)

func explain(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("malformed JSON: %w", syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return fmt.Errorf("expected a JSON object, not %s", wrong.Value)
		}
		return fmt.Errorf("%q cannot be %s", embedded.ReplaceAllString(wrong.Field, ""), wrong.Value)
	}
	return err
}
