package engine

import (
	"fmt"
	"slices"
)

// names gives an enumeration its text form.
type names[T ~uint8] struct {
	what string
	list []string
}

func (n names[T]) of(v T) string {
	if int(v) >= len(n.list) {
		return fmt.Sprintf("%s(%d)", n.what, uint8(v))
	}
	return n.list[v]
}

func (n names[T]) parse(v *T, text []byte) error {
	i := slices.Index(n.list, string(text))
	if i < 0 {
		return fmt.Errorf("unknown %s %.32q", n.what, text)
	}
	*v = T(i)
	return nil
}
