package proto

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Setting describes one of the [Settings], well enough to draw a form.
type Setting struct {
	Name    string   `json:"name" ts:"keyof Settings"`
	Type    string   `json:"type" choices:"bool int string"`
	Group   string   `json:"group"`
	Label   string   `json:"label"`
	Unit    string   `json:"unit,omitempty"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Choices []string `json:"choices,omitempty"`

	index []int
	since int // the rules version that brought it
}

// Schema describes every setting, in the order of a form.
func Schema() []Setting { return slices.Clone(schema) }

var schema = func() (all []Setting) {
	for _, f := range reflect.VisibleFields(of[Settings]()) {
		if f.Anonymous {
			continue
		}
		s := Setting{
			Name: f.Tag.Get("json"), Type: f.Type.Kind().String(),
			Group: f.Tag.Get("group"), Label: f.Tag.Get("label"), Unit: f.Tag.Get("unit"),
			Choices: strings.Fields(f.Tag.Get("choices")), index: f.Index,
		}
		low, high, _ := strings.Cut(f.Tag.Get("range"), "..")
		s.Min, _ = strconv.Atoi(low)
		s.Max, _ = strconv.Atoi(high)
		since, _ := strconv.Atoi(f.Tag.Get("since"))
		s.since = max(since, RulesVersion)
		all = append(all, s)
	}
	return all
}()

func (s *Settings) field(decl *Setting) reflect.Value {
	return reflect.ValueOf(s).Elem().FieldByIndex(decl.index)
}

// set gives one setting a value, if it is within the declared range.
func (s *Settings) set(name string, value json.RawMessage) error {
	i := slices.IndexFunc(schema, func(d Setting) bool { return d.Name == name })
	if i < 0 {
		return Refuse(CodeBadSettings, "unknown_setting", `unknown setting "{name}"`, "name", name)
	}
	decl := schema[i]
	field := s.field(&decl)
	parsed := json.Unmarshal(value, field.Addr().Interface()) == nil
	given := fmt.Sprintf("%.32s", value)
	switch v := field.Interface().(type) {
	case int:
		if !parsed || v < decl.Min || v > decl.Max {
			return Refuse(CodeBadSettings, "out_of_range", "{field} must be a whole number from {min} to {max}, not {value}",
				"field", name, "min", decl.Min, "max", decl.Max, "value", given)
		}
	case string:
		if !parsed || !slices.Contains(decl.Choices, v) {
			return Refuse(CodeBadSettings, "not_a_choice", "{field} must be one of {choices}, not {value}",
				"field", name, "choices", strings.Join(decl.Choices, ", "), "value", given)
		}
	default:
		if !parsed {
			return Refuse(CodeBadSettings, "not_a_switch", "{field} must be true or false, not {value}", "field", name, "value", given)
		}
	}
	return nil
}
