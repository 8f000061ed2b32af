package emulate

import (
	"context"
	_ "embed"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"tabwire/cdp"
)

//go:embed js/page/passkeys.js
var passkeysScript string

// Passkey is a credential of the virtual authenticator, as the protocol has it. It holds a private key.
type Passkey struct {
	ID              string `json:"credentialId"`
	Discoverable    bool   `json:"isResidentCredential"`
	Site            string `json:"rpId,omitempty"`
	PrivateKey      string `json:"privateKey"`
	UserHandle      string `json:"userHandle,omitempty"`
	SignCount       int64  `json:"signCount"`
	UserName        string `json:"userName,omitempty"`
	UserDisplayName string `json:"userDisplayName,omitempty"`
}

// ServesAny reports whether a page of one of the origins may ask for the passkey.
func (p Passkey) ServesAny(origins []string) bool {
	return slices.ContainsFunc(origins, func(origin string) bool {
		parsed, err := url.Parse(origin)
		return err == nil && strings.HasSuffix("."+parsed.Hostname(), "."+p.Site)
	})
}

// WithPasskeys adds passkeys to a list. As in any authenticator, a new one for an account replaces the old.
func WithPasskeys(held []Passkey, added ...Passkey) []Passkey {
	held = slices.Clone(held)
	for _, key := range added {
		held = slices.DeleteFunc(held, func(old Passkey) bool {
			if old.ID == key.ID {
				key.SignCount = max(key.SignCount, old.SignCount)
			}
			return old.ID == key.ID || (old.Discoverable && key.Discoverable && old.Site == key.Site && old.UserHandle == key.UserHandle)
		})
		held = append(held, key)
	}
	return held
}

// InPlaceOf puts a login's passkeys in place of a list's others for the same sites, with which a page could sign in as
// somebody else.
func InPlaceOf(held, own []Passkey) []Passkey {
	return slices.DeleteFunc(WithPasskeys(held, own...), func(key Passkey) bool {
		return slices.ContainsFunc(own, func(each Passkey) bool { return each.Site == key.Site }) &&
			!slices.ContainsFunc(own, func(each Passkey) bool { return each.ID == key.ID })
	})
}

// PasskeyChange is a passkey that the page has made or used, or else the id of one that it has had deleted.
type PasskeyChange struct {
	Passkey Passkey
	Deleted string
}

// Apply returns a list as it is after the change.
func (c PasskeyChange) Apply(held []Passkey) []Passkey {
	if c.Deleted == "" {
		return WithPasskeys(held, c.Passkey)
	}
	return slices.DeleteFunc(slices.Clone(held), func(key Passkey) bool { return key.ID == c.Deleted })
}

// authenticator is the virtual one of a connection.
type authenticator struct {
	id    string
	holds sync.Map // the ids of the passkeys that it was given or has made
	stop  func()
}

// SetPasskeys gives the tab a virtual authenticator in place of the real ones, or takes that away. changed is called on
// the connection's reader, and must not wait.
func (e *Emulator) SetPasskeys(ctx context.Context, on bool, keys []Passkey, changed func(PasskeyChange)) error {
	if !on {
		if e.authenticator == nil {
			return nil
		}
		e.authenticator.stop()
		e.authenticator = nil
		return e.tab.Do(ctx, "WebAuthn.disable", nil)
	}
	if e.authenticator == nil {
		// Another command on this tab has put one there, and keeps what the page makes.
		if err := e.addAuthenticator(ctx, changed); cdp.Refused(err, "only supports one") {
			return nil
		} else if err != nil {
			return refusal(err)
		}
	}
	held := e.authenticator
	for _, key := range keys {
		if _, known := held.holds.LoadOrStore(key.ID, true); known {
			continue
		}
		// Sites refuse a counter that has not grown, as a saved login's would not have on its second use.
		key.SignCount = max(key.SignCount, int64(time.Since(time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)).Seconds()))
		if err := e.tab.Do(ctx, "WebAuthn.addCredential", cdp.Params{"authenticatorId": held.id, "credential": key}); err != nil {
			return refusal(err)
		}
	}
	return nil
}

func (e *Emulator) addAuthenticator(ctx context.Context, changed func(PasskeyChange)) error {
	e.tab.Send("WebAuthn.enable", nil)
	added, err := e.tab.Call(ctx, "WebAuthn.addVirtualAuthenticator", cdp.Params{"options": cdp.Params{
		"protocol": "ctap2", "ctap2Version": "ctap2_1", "transport": "internal", "hasResidentKey": true, "hasUserVerification": true, "isUserVerified": true,
	}})
	if err != nil {
		return err
	}
	id := added.Get("authenticatorId").Str
	held := &authenticator{id: id}
	e.authenticator, held.stop = held, e.tab.Listen(func(event cdp.Event) {
		if !strings.HasPrefix(event.Method, "WebAuthn.credential") || event.Params.Get("authenticatorId").Str != id {
			return
		}
		change := PasskeyChange{Deleted: event.Params.Get("credentialId").Str}
		if change.Deleted != "" || json.Unmarshal([]byte(event.Params.Get("credential").Raw), &change.Passkey) == nil {
			held.holds.Store(change.Passkey.ID, true)
			changed(change)
		}
	})
	return nil
}
