package route

import (
	"errors"
	"io"
	"net/http"

	"github.com/google/uuid"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowfall/rowfall/proto"
)

const maxBody = 32 << 10

// ReadBody returns the request's text, as UTF-8. An error is a *proto.Error.
func (r *Request) ReadBody() ([]byte, error) { return r.ReadLongBody(maxBody) }

// ReadLongBody is ReadBody with a limit of the caller's own, in bytes.
func (r *Request) ReadLongBody(most int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, most))
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, proto.Refuse(proto.CodeTooLarge, "body_too_large", "The request's body may be at most {max} bytes.", "max", tooLarge.Limit)
	}
	if err != nil {
		return nil, proto.Refuse(proto.CodeBadMessage, "body_cut_short", "The request's body was cut short.")
	}
	// Windows tools write UTF-16, or UTF-8 after a byte order mark.
	if body, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), body); err != nil {
		return nil, proto.Refuse(proto.CodeBadMessage, "body_not_text", "The request's body is not the text that its byte order mark says.")
	}
	return body, nil
}

// ReadJSON leaves v as it is if the body is empty. An error is a *proto.Error.
func (r *Request) ReadJSON(v any) error {
	body, err := r.ReadBody()
	if err != nil {
		return err
	}
	return DecodeJSON(body, v)
}

// DecodeJSON is ReadJSON for a body that has been read.
func DecodeJSON(body []byte, v any) error {
	if len(body) == 0 {
		return nil
	}
	if err := proto.Unmarshal(body, v); err != nil {
		return proto.Refuse(proto.CodeBadMessage, "malformed", "{cause}", "cause", err.Error())
	}
	return nil
}

// PathID returns the path's id, or the nil UUID, which names nothing.
func (r *Request) PathID() uuid.UUID {
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return uuid.Nil
	}
	return id
}
