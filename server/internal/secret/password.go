package secret

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// passwordRounds takes some tens of milliseconds. A room's password guards a
// game for an evening, and a hundred people may type it within a minute.
const passwordRounds = 100_000

// hashing lets one password be hashed at a time, so that a crowd at the door
// cannot take every core from the games.
var hashing = make(chan struct{}, 1)

// A Password is a salted, slow hash.
type Password struct {
	Salt   []byte `json:"salt"`
	Rounds int    `json:"rounds"`
	Hash   []byte `json:"hash"`
}

// HashPassword returns nil for the empty password.
func HashPassword(password string) *Password {
	if password == "" {
		return nil
	}
	p := &Password{Salt: random(keyBytes), Rounds: passwordRounds}
	p.Hash = p.derive(password)
	return p
}

// Matches reports, in constant time, whether p is the password's hash.
func (p *Password) Matches(password string) bool {
	return subtle.ConstantTimeCompare(p.Hash, p.derive(password)) == 1
}

func (p *Password) derive(password string) []byte {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	// Keyboards compose accents in different ways, and phones add spaces.
	hash, err := pbkdf2.Key(sha256.New, norm.NFC.String(strings.TrimSpace(password)), p.Salt, p.Rounds, sha256.Size)
	if err != nil {
		panic(err) // only a key or salt of the wrong length fails
	}
	return hash
}
