package serve

import (
	"fmt"
	"net/netip"
	"strings"
)

// networks is a flag's list of networks. A lone address stands for itself.
type networks []netip.Prefix

// UnmarshalText adds to the list, so that the flag can be repeated.
func (n *networks) UnmarshalText(text []byte) error {
	for word := range strings.FieldsSeq(strings.ReplaceAll(string(text), ",", " ")) {
		prefix, err := netip.ParsePrefix(word)
		if addr, notAddr := netip.ParseAddr(word); notAddr == nil {
			prefix, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is not an address or a network such as 10.0.0.0/8", word)
		}
		*n = append(*n, prefix)
	}
	return nil
}
