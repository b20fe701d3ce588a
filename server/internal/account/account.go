// Package account keeps what overrides a player's token: their name, devices,
// membership, role, mute and blocks.
//
// Every node mirrors all accounts, so nothing that reads one waits for the
// database. Changes take turns across the cluster, and each first brings the
// mirror up to date, which is what keeps names unique.
package account

import (
	"slices"
	"time"

	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/text"
)

// An Account is one player's. One that a [Book] hands out must not be changed.
type Account struct {
	ID string `json:"-"`

	Name           string    `json:"name,omitempty"`
	NameFixedUntil time.Time `json:"name_fixed_until,omitzero"`

	Devices []Device `json:"devices"`
	// These are the ways to one more device.
	Recovery  secret.Digest `json:"recovery,omitzero"`
	Subject   secret.Digest `json:"subject,omitzero"` // who they are to the provider
	Pass      secret.Digest `json:"pass,omitzero"`
	PassUntil time.Time     `json:"pass_until,omitzero"`

	Member     bool      `json:"member,omitempty"`
	Moderator  bool      `json:"moderator,omitempty"`
	MutedUntil time.Time `json:"muted_until,omitzero"`
	Blocked    []string  `json:"blocked,omitempty"`
	Deleted    bool      `json:"deleted,omitempty"`
	Expelled   bool      `json:"expelled,omitempty"` // a moderator had removed them when they deleted it
}

// A Device is a token that is alive.
type Device struct {
	// ID is derived from the token as a player's is. So for their first token it is the player's own.
	ID     string    `json:"id"`
	Label  string    `json:"label,omitempty"`
	SeenAt time.Time `json:"seen_at,omitzero"`
}

// guest is the account of a player for whom none is kept.
func guest(id string) *Account { return &Account{ID: id, Devices: []Device{{ID: id}}} }

func (a *Account) clone() *Account {
	c := *a
	c.Devices, c.Blocked = slices.Clone(a.Devices), slices.Clone(a.Blocked)
	return &c
}

func (a *Account) device(id string) int {
	return slices.IndexFunc(a.Devices, func(d Device) bool { return d.ID == id })
}

// A key finds an account. No two have the same.
type key struct {
	kind  keyKind
	value string
}

type keyKind int

const (
	byDevice keyKind = iota
	byName
	bySecret
)

func secretKey(d secret.Digest) key { return key{bySecret, string(d[:])} }

func nameKeys(name string) (keys []key) {
	for _, likeness := range text.Likenesses(name) {
		keys = append(keys, key{byName, likeness})
	}
	return keys
}

func (a *Account) keys() (keys []key) {
	for _, d := range a.Devices {
		keys = append(keys, key{byDevice, d.ID})
	}
	if a.Name != "" {
		keys = append(keys, nameKeys(a.Name)...)
	}
	for _, d := range []secret.Digest{a.Recovery, a.Subject, a.Pass} {
		if d != (secret.Digest{}) {
			keys = append(keys, secretKey(d))
		}
	}
	return keys
}
