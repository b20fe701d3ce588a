package proto

import "fmt"

// Error is a refusal, over a socket or HTTP. Code is for programs, and Message
// for people.
type Error struct {
	Code    string `json:"code" ts:"ErrorCode"`
	Message string `json:"message"`
}

// Errorf returns an error with the given code.
func Errorf(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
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
