package proto

import (
	"encoding/json"
	"time"
)

// The types in this file are what the HTTP API tells a player of their own identity.

// An Account is what the server holds for a player beyond their results. A guest's is nearly empty.
type Account struct {
	ID string `json:"id"`
	// Name is theirs alone, and the only one that they play under. It is empty until they claim one.
	Name string `json:"name"`
	// NameFixedUntil is set while they cannot change a name that a moderator gave them.
	NameFixedUntil time.Time `json:"name_fixed_until,omitzero"`
	Recoverable    bool      `json:"recoverable"` // they have a recovery code
	SignedIn       bool      `json:"signed_in"`   // the server's provider knows them
	// Kept says that the server has an account for them, and so can keep their settings.
	Kept       bool      `json:"kept"`
	Member     bool      `json:"member"`
	Moderator  bool      `json:"moderator"`
	MutedUntil time.Time `json:"muted_until,omitzero"`
	Ban        *Error    `json:"ban,omitempty"`
	Devices    []Device  `json:"devices"`
	Blocked    []Named   `json:"blocked"`
}

// A Device holds one of a player's tokens.
type Device struct {
	ID      string    `json:"id"`
	Label   string    `json:"label"`            // its browser and system, as far as they are known
	SeenAt  time.Time `json:"seen_at,omitzero"` // to within a day
	Current bool      `json:"current"`
}

// Named is a player, by id and name.
type Named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// A Credential is a token, with the id that it proves. It cannot be read again.
type Credential struct {
	ID    string `json:"id"`
	Token string `json:"token"`
}

// A Naming asks for a name.
type Naming struct {
	Name string `json:"name"`
}

// A Claim answers a [Naming], or the request for a new recovery code.
type Claim struct {
	Name         string `json:"name"`
	RecoveryCode string `json:"recovery_code,omitempty"` // only if it is new
}

// A Pass lets one more device be its maker, once.
type Pass struct {
	Pass      string    `json:"pass"`
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// NewDevice asks for a token, by one of two proofs.
type NewDevice struct {
	RecoveryCode string `json:"recovery_code,omitempty"`
	Pass         string `json:"pass,omitempty"`
}

// Preferences are a client's own settings, which the server keeps without reading them.
type Preferences struct {
	Settings json.RawMessage `json:"settings,omitempty" ts:"object"`
	SavedAt  time.Time       `json:"saved_at,omitzero"`
}

// A SignInStart sends a browser to the provider. It keeps the secret until it is back.
type SignInStart struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
}

// A SignInReturn is what the provider sent the browser back with, and the secret of its [SignInStart].
type SignInReturn struct {
	Code   string `json:"code"`
	State  string `json:"state"`
	Secret string `json:"secret"`
}

// An Invitation makes its bearer a member.
type Invitation struct {
	Invite string `json:"invite"`
}
