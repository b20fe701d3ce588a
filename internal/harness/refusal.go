package harness

import (
	"errors"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/proto"
)

// RefusalCode returns the code of a refusal, and nothing for any other outcome.
func RefusalCode(err error) string {
	if refusal, _ := errors.AsType[*proto.Error](err); refusal != nil {
		return refusal.Code
	}
	return ""
}

// WantRefusal checks an error's code, and that its message names the cause.
func WantRefusal(t *testing.T, err error, code, cause string) {
	t.Helper()
	refusal, _ := errors.AsType[*proto.Error](err)
	if refusal == nil || refusal.Code != code || !strings.Contains(refusal.Message, cause) {
		t.Errorf("got %#v, want %s with %q", err, code, cause)
	}
}

// WantError is WantRefusal for an answer of the API.
func WantError(t *testing.T, a Answer, status int, code, cause string) {
	t.Helper()
	WantRefusal(t, Decode[struct{ Error *proto.Error }](t, a, status).Error, code, cause)
}

// WantNoEntry is WantRefusal for a join.
func (s Site) WantNoEntry(link string, as proto.Join, code, cause string) {
	s.T.Helper()
	_, err := s.TryJoin(link, as)
	WantRefusal(s.T, err, code, cause)
}
