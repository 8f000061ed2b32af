// Package state keeps saved logins: their format, their encrypted store, and their way in and out of a browser.
package state

import (
	"encoding/json"
	"slices"
	"time"

	"tabwire/cdp/emulate"
	"tabwire/internal/fault"
	"tabwire/internal/login"
	"tabwire/internal/origin"
	"tabwire/session/cookies"
)

const formatVersion = 1

// Login is all that a browser needs to be logged in again, and how to tell whether it is.
type Login struct {
	Version int       `json:"version"`
	SavedAt time.Time `json:"saved_at"`
	Renewal
	Cookies []cookies.Cookie `json:"cookies"`
	Origins []Origin         `json:"origins"`
	// Passkeys are those of the session's virtual authenticator that the origins can ask for.
	Passkeys []emulate.Passkey `json:"passkeys,omitempty"`
}

// Renewal says how to tell that a login has ended, and how to get another.
type Renewal struct {
	CheckURL      string `json:"check_url,omitempty"`
	CheckSelector string `json:"check_selector,omitempty"`
	// Signs are those of CheckURL while the login worked, where it was seen then.
	Signs    login.Signs `json:"signs,omitzero"`
	Playbook string      `json:"playbook,omitempty"`
	// PlaybookSource is the kind of place where the playbook was found, and Project the folder of project playbooks
	// at that time. A renewal looks there, and never in its own working folder.
	PlaybookSource string `json:"playbook_source,omitempty"`
	Project        string `json:"project,omitempty"`
	// Vars are the playbook's, as NAME=VALUE. None is a secret.
	Vars []string `json:"vars,omitempty"`
	// Only lists the origins, where they were named and are not to follow the session.
	Only []string `json:"only,omitempty"`
}

// Origin is what one origin keeps in the browser besides cookies.
type Origin struct {
	Origin         string     `json:"origin"`
	LocalStorage   []Item     `json:"localStorage"`
	SessionStorage []Item     `json:"sessionStorage,omitempty"`
	IndexedDB      []Database `json:"indexedDB,omitempty"`
}

// Item is an entry of Web Storage. Its strings stay as JSON: compressors fill them with lone surrogates,
// which a Go string would lose.
type Item struct {
	Name  json.RawMessage `json:"name"`
	Value json.RawMessage `json:"value"`
}

// Database is an IndexedDB database. js/page/types.d.ts describes it in full.
type Database struct {
	Name    string        `json:"name"`
	Version uint64        `json:"version"`
	Stores  []ObjectStore `json:"stores"`
}

// ObjectStore is one table of a Database.
type ObjectStore struct {
	Name          string            `json:"name"`
	AutoIncrement bool              `json:"autoIncrement"`
	NextKey       uint64            `json:"nextKey,omitempty"`
	KeyPath       *string           `json:"keyPath,omitempty"`
	KeyPathArray  []string          `json:"keyPathArray,omitempty"`
	Indexes       []json.RawMessage `json:"indexes"`
	Records       []json.RawMessage `json:"records"`
}

func (o Origin) empty() bool { return len(o.LocalStorage)+len(o.SessionStorage)+len(o.IndexedDB) == 0 }

// Empty reports whether there is nothing in the login that could log anyone in.
func (l *Login) Empty() bool { return len(l.Cookies)+len(l.Passkeys) == 0 && !l.hasStorage() }

func (l *Login) hasStorage() bool {
	return slices.ContainsFunc(l.Origins, func(o Origin) bool { return !o.empty() })
}

// OriginNames lists the origins that the login covers.
func (l *Login) OriginNames() []string {
	names := make([]string, len(l.Origins))
	for i, each := range l.Origins {
		names[i] = each.Origin
	}
	return names
}

// Site is the origin that the login is for: that of its check, or else the one that the tab was on when it was saved.
func (l *Login) Site() string {
	names := l.OriginNames()
	if checked := origin.Of(l.CheckURL); len(names) == 0 || slices.Contains(names, checked) {
		return checked
	}
	return names[0]
}

// Covers reports whether an origin is one of the login's, or shares a cookie of their domain.
func (l *Login) Covers(name string) bool {
	return slices.Contains(l.OriginNames(), name) || slices.ContainsFunc(l.Cookies, func(cookie cookies.Cookie) bool {
		return cookie.Domain != cookie.Host() && cookie.BelongsTo([]string{name})
	})
}

func decodeLogin(label string, plain []byte) (*Login, error) {
	var login Login
	err := json.Unmarshal(plain, &login)
	if login.Version > formatVersion {
		return nil, fault.Newer(label)
	}
	if err != nil || login.Version != formatVersion {
		return nil, fault.New("state_damaged", "%s does not hold a saved login", label).WithHint("tabwire state list")
	}
	return &login, nil
}
