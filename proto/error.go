package proto

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// Error is a refusal, over a socket or HTTP. Code is for programs, and Message
// for people who read English. Reason and Params let a client word it for others.
type Error struct {
	Code    string `json:"code" ts:"ErrorCode"`
	Message string `json:"message"`
	// Reason is a stable key, finer than Code.
	Reason string `json:"reason"`
	Params Params `json:"params" ts:"Record<string, string | number>"`
}

// Params are the values in an error's message, as a JSON object. They are kept as
// text so that errors can be compared.
type Params string

// MarshalJSON returns the object, which may be empty.
func (p Params) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(p, "{}")), nil }

// UnmarshalJSON keeps the object as it is written.
func (p *Params) UnmarshalJSON(data []byte) error {
	if *p = Params(data); *p == "{}" || *p == "null" {
		*p = ""
	}
	return nil
}

// Refuse returns an error. params are names and values in turn, and each value
// takes the place of its {name} in the message.
func Refuse(code, reason, message string, params ...any) *Error {
	e := &Error{Code: code, Reason: reason, Message: message}
	if len(params) == 0 {
		return e
	}
	values, places := map[string]any{}, []string{}
	for i := 0; i+1 < len(params); i += 2 {
		name := fmt.Sprint(params[i])
		values[name] = params[i+1]
		places = append(places, "{"+name+"}", fmt.Sprint(params[i+1]))
	}
	encoded, _ := json.Marshal(values) // texts and numbers
	e.Message, e.Params = strings.NewReplacer(places...).Replace(message), Params(encoded)
	return e
}

// Errorf returns an error whose reason is no finer than its code.
func Errorf(code, format string, args ...any) *Error {
	return Refuse(code, code, fmt.Sprintf(format, args...))
}

func (e *Error) Error() string { return e.Message }

// The error codes.
const (
	CodeBadMessage    = "bad_message"
	CodeBadMethod     = "bad_method"
	CodeBadName       = "bad_name"
	CodeBadReplay     = "bad_replay"
	CodeBadSettings   = "bad_settings"
	CodeBanned        = "banned"
	CodeForbidden     = "forbidden"
	CodeInternal      = "internal"
	CodeJoinTimeout   = "join_timeout"
	CodeKicked        = "kicked"
	CodeMuted         = "muted"
	CodeNotFound      = "not_found"
	CodeNotHost       = "not_host"
	CodeNotNow        = "not_now" // the command makes no sense in the room's present state
	CodeOutdated      = "outdated_client"
	CodeRateLimited   = "rate_limited"
	CodeReplaced      = "replaced"
	CodeRoomClosed    = "room_closed"
	CodeRoomFull      = "room_full"
	CodeRoomLocked    = "room_locked"
	CodeRoomNotFound  = "room_not_found"
	CodeTooLarge      = "too_large"
	CodeUnavailable   = "unavailable"
	CodeWrongKey      = "wrong_key"
	CodeWrongPassword = "wrong_password"
)

// The WebSocket close codes. 4000 to 4499 and CloseRestart mean "come back";
// 4500 to 4999 mean "do not".
const (
	CloseLeft    = 1000 // the answer to Leave
	CloseRestart = 1001

	CloseTooSlow = 4000 // the client did not read what it was sent
	CloseSilent  = 4001 // it did not join, or did not answer pings
	CloseBusy    = 4002 // a limit was reached

	CloseRefused  = 4500 // see the error before it
	CloseReplaced = 4501 // the same token joined on another socket
	CloseRemoved  = 4502
	CloseRoomGone = 4503
)
