// Package conduct holds what players call themselves and say to the server's
// rules: claimed names, refused words, mutes and blocks. Rooms know none of them.
package conduct

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/account"
	"github.com/rowfall/rowfall/server/internal/identity"
	"github.com/rowfall/rowfall/server/internal/text"
)

// Rules never wait for the database. Each error is a *proto.Error.
type Rules struct {
	Accounts *account.Book
	Words    text.Words
}

// Name returns the name that a player goes by: the one that they hold, or else the one that they want.
func (r *Rules) Name(id, wanted string) (string, error) {
	if held := r.Accounts.Of(id).Name; held != "" {
		return held, nil
	}
	return r.Allow(id, wanted)
}

// Allow returns a name cleaned, if this player may use it.
func (r *Rules) Allow(id, wanted string) (string, error) {
	name, err := text.Name(wanted)
	if err := cmp.Or(err, r.Words.Check(name), r.Accounts.CheckFree(id, name)); err != nil {
		return "", err
	}
	return name, nil
}

// Hear refuses a socket's message that has words which others may not be shown.
func (r *Rules) Hear(who *identity.Principal, msg any) error {
	var said string
	switch msg := msg.(type) {
	case *proto.Say:
		said = msg.Text
	case *proto.SetTitle:
		said = msg.Title
	default:
		return nil
	}
	return r.Say(who, said)
}

// Say refuses words that a player may not show to others.
func (r *Rules) Say(who *identity.Principal, said string) error {
	for _, id := range []string{who.ID, who.Sponsor} {
		if until := r.Accounts.Of(id).Muted(); !until.IsZero() && said != "" {
			return proto.Refuse(proto.CodeMuted, "muted_until", "A moderator has muted you until {until}.", "until", until.Format(time.RFC3339))
		}
	}
	return r.Words.Check(said)
}

var chatStart = []byte(`{"type":"chat",`)

// Hides reports whether an encoded message is the chat of somebody whom a player has blocked.
func (r *Rules) Hides(id string, message []byte) bool {
	if !bytes.HasPrefix(message, chatStart) {
		return false
	}
	var line proto.Chat
	blocked := r.Accounts.BlockedBy(id)
	return len(blocked) > 0 && json.Unmarshal(message, &line) == nil && slices.Contains(blocked, line.From)
}
