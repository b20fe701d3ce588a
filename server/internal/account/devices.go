package account

import (
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

const (
	maxDevices = 20 // one more signs out the one that has been away longest
	passLife   = 10 * time.Minute
	seenWithin = 24 * time.Hour
)

var (
	errNoDevice = proto.Refuse(proto.CodeNotFound, "no_device", "That device is not signed in.")
	errRecovery = proto.Refuse(proto.CodeWrongKey, "wrong_recovery_code", "That is nobody's recovery code. Check it for typing mistakes.")
	errPass     = proto.Refuse(proto.CodeWrongKey, "wrong_pass", "This link has been used, or has expired. Make a new one on the other device.")
)

// Holder returns the account for which a token stands, or nil if it is dead.
func (b *Book) Holder(token string) *Account {
	device, _ := secret.ID(token)
	if a := b.find(key{byDevice, device}); a != nil {
		return a
	}
	if secret.IsDeviceToken(token) {
		return nil
	}
	if a := b.Of(device); a.device(device) >= 0 {
		return a
	}
	return nil
}

func (a *Account) addDevice(label string) proto.Credential {
	if len(a.Devices) >= maxDevices {
		stalest := slices.MinFunc(a.Devices, func(x, y Device) int { return x.SeenAt.Compare(y.SeenAt) })
		a.Devices = slices.DeleteFunc(a.Devices, func(d Device) bool { return d == stalest })
	}
	token := secret.NewDeviceToken()
	id, _ := secret.ID(token)
	a.Devices = append(a.Devices, Device{ID: id, Label: label, SeenAt: time.Now().UTC()})
	return proto.Credential{ID: a.ID, Token: token}
}

// A Caller is a player on one of their devices.
type Caller struct{ ID, Device, Label string }

// act is amend for what players do themselves. Their device may have been signed
// out on another node a moment ago.
func (b *Book) act(ctx context.Context, by Caller, do edit) error {
	return b.amend(ctx, by.ID, func(a *Account, m *store.Amendment) error {
		i := a.device(by.Device)
		if i < 0 {
			return errNoDevice
		}
		if d := &a.Devices[i]; time.Since(d.SeenAt) > seenWithin {
			d.Label, d.SeenAt = by.Label, time.Now().UTC()
		}
		return do(a, m)
	})
}

// Saw notes, once a day, that a device of an account is in use.
func (b *Book) Saw(ctx context.Context, by Caller) error {
	a := b.kept(by.ID)
	if a == nil || a.Deleted {
		return nil
	}
	if i := a.device(by.Device); i < 0 || time.Since(a.Devices[i].SeenAt) <= seenWithin {
		return nil
	}
	return b.act(ctx, by, func(*Account, *store.Amendment) error { return nil })
}

// SignOut kills one of the caller's tokens, and a pass that its holder may have made.
func (b *Book) SignOut(ctx context.Context, by Caller, device string) error {
	return b.act(ctx, by, func(a *Account, _ *store.Amendment) error {
		i := a.device(device)
		if i < 0 {
			return errNoDevice
		}
		a.Devices, a.Pass = slices.Delete(a.Devices, i, i+1), secret.Digest{}
		return nil
	})
}

// Renew gives the caller a new token, and kills all their others.
func (b *Book) Renew(ctx context.Context, by Caller) (c proto.Credential, err error) {
	err = b.act(ctx, by, func(a *Account, _ *store.Amendment) error {
		a.Devices, a.Pass = nil, secret.Digest{}
		c = a.addDevice(by.Label)
		return nil
	})
	return c, err
}

// Reissue makes a new token the only way to be a player. Whoever had an old one may have set up any other.
func (b *Book) Reissue(ctx context.Context, id string) (c proto.Credential, err error) {
	err = b.amend(ctx, id, func(a *Account, _ *store.Amendment) error {
		var none secret.Digest
		a.Devices, a.Pass, a.Recovery, a.Subject = nil, none, none, none
		c = a.addDevice("")
		a.Devices[0].SeenAt = time.Time{} // so that its first use labels it
		return nil
	})
	return c, err
}

// The purposes keep one kind of secret from being given as another.
func recoveryDigest(typed string) secret.Digest {
	return secret.DigestOf("recovery " + secret.ReadCode(typed))
}
func passDigest(pass string) secret.Digest { return secret.DigestOf("pass " + pass) }

func (a *Account) newRecoveryCode() string {
	code := secret.NewRecoveryCode()
	a.Recovery = recoveryDigest(code)
	return code
}

// NewRecoveryCode replaces the caller's.
func (b *Book) NewRecoveryCode(ctx context.Context, by Caller) (c proto.Claim, err error) {
	err = b.act(ctx, by, func(a *Account, _ *store.Amendment) error {
		c = proto.Claim{Name: a.Name, RecoveryCode: a.newRecoveryCode()}
		return nil
	})
	return c, err
}

// NewPass replaces the caller's. It has no URL yet.
func (b *Book) NewPass(ctx context.Context, by Caller) (proto.Pass, error) {
	p := proto.Pass{Pass: secret.NewKey(), ExpiresAt: time.Now().UTC().Add(passLife)}
	return p, b.act(ctx, by, func(a *Account, _ *store.Amendment) error {
		a.Pass, a.PassUntil = passDigest(p.Pass), p.ExpiresAt
		return nil
	})
}

// Proves returns the account that a recovery code or a pass opens, as far as the mirror knows.
func (b *Book) Proves(proof proto.NewDevice) (*Account, error) {
	if proof.Pass == "" {
		if a := b.find(secretKey(recoveryDigest(proof.RecoveryCode))); a != nil {
			return a, nil
		}
		return nil, errRecovery
	}
	if a := b.find(secretKey(passDigest(proof.Pass))); a != nil && time.Now().Before(a.PassUntil) {
		return a, nil
	}
	return nil, errPass
}

// AddDevice returns a new token for the account that a proof opens. That uses a pass up.
func (b *Book) AddDevice(ctx context.Context, proof proto.NewDevice, label string) (c proto.Credential, err error) {
	err = b.amendFound(ctx, func() (*Account, error) { return b.Proves(proof) }, func(a *Account, _ *store.Amendment) error {
		if proof.Pass != "" {
			a.Pass = secret.Digest{}
		}
		c = a.addDevice(label)
		return nil
	})
	return c, err
}
