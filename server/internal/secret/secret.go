// Package secret makes and checks the server's tokens, keys, codes and
// password hashes.
package secret

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"strings"

	"github.com/google/uuid"
)

const (
	tokenBytes = 32
	keyBytes   = 16
)

var encoding = base64.RawURLEncoding.Strict()

func random(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.Read(b) // it never fails
	return b
}

// NewToken returns a new identity.
func NewToken() string { return encoding.EncodeToString(random(tokenBytes)) }

// deviceMark starts the tokens that stand for somebody else's id. So one that is
// revoked, or that a node has yet to hear of, is never taken for a new player.
const deviceMark = "rowfall-"

// NewDeviceToken returns a token that is nobody until an account lists it.
func NewDeviceToken() string { return deviceMark + NewToken()[len(deviceMark):] }

// IsDeviceToken reports whether a token is from NewDeviceToken.
func IsDeviceToken(token string) bool { return strings.HasPrefix(token, deviceMark) }

// ID returns the public id that a token proves. It needs no lookup, and cannot
// be worked back. It returns false for text that NewToken could not have made.
func ID(token string) (string, bool) {
	raw, err := encoding.DecodeString(token)
	if err != nil || len(raw) != tokenBytes {
		return "", false
	}
	return uuid.NewHash(sha256.New(), uuid.Nil, raw, 8).String(), true
}

// NewKey returns a host, seat or watch key.
func NewKey() string { return encoding.EncodeToString(random(keyBytes)) }

// Derive returns a key for one purpose, from which the key that it came from cannot be worked back.
func Derive(key, purpose string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(purpose))
	return encoding.EncodeToString(mac.Sum(nil)[:keyBytes])
}

// A Digest stands for a key that is not kept.
type Digest [sha256.Size]byte

// DigestOf returns a key's digest.
func DigestOf(key string) Digest { return sha256.Sum256([]byte(key)) }

func (d Digest) String() string { return encoding.EncodeToString(d[:]) }

// MarshalText returns the same as String.
func (d Digest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (d *Digest) UnmarshalText(text []byte) error {
	raw, err := encoding.DecodeString(string(text))
	copy(d[:], raw)
	return err
}

// Matches reports, in constant time, whether d is the key's digest.
func (d Digest) Matches(key string) bool {
	other := DigestOf(key)
	return subtle.ConstantTimeCompare(d[:], other[:]) == 1
}
