package proto

import (
	"strings"
	"testing"
)

func TestARefusalKeepsItsValuesAsText(t *testing.T) {
	hostile := "{max}\"\n" + strings.Repeat("é", 100)
	e := Refuse(CodeBadName, "some_reason", `"{name}" is over {max}.`, "name", hostile, "max", 24)
	cut := strings.Repeat("é", maxQuoted-7)
	equal(t, "the message", e.Message, `"{max}\"\n`+cut+`" is over 24.`)
	equal(t, "the values", e.Params, Params(`{"max":24,"name":"{max}\"\n`+cut+`"}`))
	equal(t, "within a field", InField("title", Refuse(CodeBadName, "r", "Over {max}.", "max", 24)),
		error(&Error{Code: CodeBadName, Reason: "r", Message: "title: Over 24.", Params: `{"field":"title","max":24}`}))
}
