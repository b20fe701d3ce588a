package proto

import (
	"time"

	"github.com/google/uuid"
)

// The types in this file are the bodies of reports, and of the moderators' API.

// NewReport reports a player's name, or with Line their chat, or with Round their play.
type NewReport struct {
	Player  string    `json:"player"`
	Line    int       `json:"line,omitempty"` // a line's n, in a report from a room
	Round   uuid.UUID `json:"round,omitzero"`
	Comment string    `json:"comment,omitempty"`
}

// A ReportKind says what is reported.
type ReportKind string

// The kinds of report.
const (
	ReportName  ReportKind = "name"
	ReportChat  ReportKind = "chat"
	ReportRound ReportKind = "round"
)

// A Report waits for a moderator. Its evidence is the server's own.
type Report struct {
	ID       string     `json:"id"`
	Kind     ReportKind `json:"kind"`
	MadeAt   time.Time  `json:"made_at"`
	Reporter Named      `json:"reporter"`
	Player   Named      `json:"player"` // under the name that they had then
	Comment  string     `json:"comment"`
	Round    uuid.UUID  `json:"round,omitzero"`
	Chat     []Chat     `json:"chat,omitempty"` // ends with the reported line
}

// ReportList is the open reports, oldest first.
type ReportList struct {
	Reports []Report `json:"reports"`
}

// A Dossier is what a moderator sees of a player.
type Dossier struct {
	Named
	Claimed    bool      `json:"claimed"`
	Member     bool      `json:"member"`
	Moderator  bool      `json:"moderator"`
	MutedUntil time.Time `json:"muted_until,omitzero"`
	Ban        *Ban      `json:"ban,omitempty"`
}

// DossierList is the players who were found.
type DossierList struct {
	Players []Dossier `json:"players"`
	More    bool      `json:"more"` // others match too
}

// A PlayerChange leaves its absent fields as they are.
type PlayerChange struct {
	Name        *string `json:"name,omitempty"`         // empty frees the one that they hold
	MuteSeconds *int    `json:"mute_seconds,omitempty"` // 0 ends a mute
	Member      *bool   `json:"member,omitempty"`
	Moderator   *bool   `json:"moderator,omitempty"` // for the operator alone
}

// NewInvite asks for an invite. Every part is optional.
type NewInvite struct {
	Note    string `json:"note,omitempty"`
	Seconds int    `json:"seconds,omitempty"`  // a week by default
	MaxUses int    `json:"max_uses,omitempty"` // any number by default
}

// An Invite lets people into a closed server.
type Invite struct {
	ID        string    `json:"id"`
	Note      string    `json:"note"`
	MadeAt    time.Time `json:"made_at"`
	ExpiresAt time.Time `json:"expires_at"`
	Uses      int       `json:"uses"`
	MaxUses   int       `json:"max_uses"`
	// Key and URL are only in the answer that makes it.
	Key string `json:"key,omitempty"`
	URL string `json:"url,omitempty"`
}

// InviteList is the invites that still work.
type InviteList struct {
	Invites []Invite `json:"invites"`
}

// A Deed is one line of the moderators' log.
type Deed struct {
	ID     string    `json:"id"`
	DoneAt time.Time `json:"done_at"`
	Actor  Named     `json:"actor"` // empty for the operator
	Action string    `json:"action"`
	Target Named     `json:"target"` // with a name if it is a player
	Detail string    `json:"detail,omitempty"`
	Until  time.Time `json:"until,omitzero"`
}

// DeedList is a page of the log, newest first.
type DeedList struct {
	Deeds []Deed `json:"deeds"`
	More  string `json:"more,omitempty"` // the "before" that asks for the next page
}
