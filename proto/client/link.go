package client

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"strings"

	"github.com/rowfall/rowfall/proto"
)

var errLink = errors.New("not a room link: expected one like http://host:8080/r/K7M2QX")

// socketURL turns a page's link into its socket's, and moves the keys in its
// fragment into join.
func socketURL(link string, join *proto.Join) (string, error) {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil || u.Host == "" {
		return "", errLink
	}
	keys, _ := url.ParseQuery(u.Fragment)
	join.HostKey, join.SeatKey = cmp.Or(join.HostKey, keys.Get("host")), cmp.Or(join.SeatKey, keys.Get("seat"))

	dir, name := path.Split(path.Clean(u.Path))
	switch root, kind := path.Split(path.Clean(dir)); kind {
	case "r", "ws":
		u.Path = root + "ws/" + name
	case "w":
		u.Path = root + "ws/watch/" + name
	case "watch":
	default:
		return "", errLink
	}
	u.RawPath, u.RawQuery, u.Fragment = "", "", ""
	return u.String(), nil
}
