package proto

import (
	"cmp"
	"encoding/json"
	"errors"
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

// maxQuoted is how many characters of a text an error quotes.
const maxQuoted = 64

// Refuse returns an error. params are names and values in turn, and each value takes
// the place of its {name} in the message. A "{name}" in quotes is escaped, and may be cut short.
func Refuse(code, reason, message string, params ...any) *Error {
	values, places := map[string]any{}, []string{}
	for i := 0; i+1 < len(params); i += 2 {
		name, value := fmt.Sprint(params[i]), params[i+1]
		if quoted := `"{` + name + `}"`; strings.Contains(message, quoted) {
			value = fmt.Sprintf("%.*s", maxQuoted, value)
			places = append(places, quoted, fmt.Sprintf("%q", value))
		}
		values[name] = value
		places = append(places, "{"+name+"}", fmt.Sprint(value))
	}
	return &Error{Code: code, Reason: reason, Message: strings.NewReplacer(places...).Replace(message), Params: paramsOf(values)}
}

func paramsOf(values map[string]any) Params {
	if len(values) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(values) // texts and numbers
	return Params(encoded)
}

// InField returns a refusal as one of a request's field, which it then names. Any other error stays as it is.
func InField(field string, err error) error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	values := map[string]any{}
	_ = json.Unmarshal([]byte(inner.Params), &values) // or it has none
	values["field"] = field
	return &Error{Code: inner.Code, Reason: inner.Reason, Message: field + ": " + inner.Message, Params: paramsOf(values)}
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
