package state

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/internal/seal"
	"tabwire/internal/suggest"
)

const (
	folder    = "states"
	extension = ".state"
)

// Store is the saved logins of one home, a sealed file each.
type Store struct{ seal.Keys }

// Names lists the saved logins in order.
func (s Store) Names() ([]string, error) { return s.Home.Names(folder, extension) }

// LockOf says what opens a saved login, without opening it.
func (s Store) LockOf(name string) (seal.Lock, error) {
	file, err := s.read(name)
	if err != nil {
		return "", err
	}
	return seal.LockOf(labelOf(name), file)
}

// Load opens a saved login.
func (s Store) Load(ctx context.Context, name string) (*Login, error) {
	file, err := s.read(name)
	if err != nil {
		return nil, err
	}
	return s.unseal(ctx, labelOf(name), file)
}

// Save replaces a saved login in one step. One that had a passphrase keeps having one.
func (s Store) Save(ctx context.Context, name string, login *Login, lock seal.Lock) error {
	if login.Empty() {
		return fault.New("state_empty", "there are no cookies and no stored data to save as %s", quote.Text(name)).
			WithHint("log in first, or name the site with --origins")
	}
	old, err := s.LockOf(name)
	if old == seal.ByKey {
		_, err = s.Load(ctx, name)
	}
	if err != nil && !fault.Is(err, "state_not_found", "state_damaged", "damaged_file") {
		return err
	}
	if old == seal.ByPassphrase {
		lock = old
	}
	file, err := s.seal(ctx, login, lock)
	if err != nil {
		return err
	}
	return home.Write(s.path(name), file)
}

// Delete removes a saved login, whether or not it can be opened.
func (s Store) Delete(name string) error {
	if _, err := s.read(name); err != nil {
		return err
	}
	return home.WriteFailure(s.path(name), home.Remove(s.path(name)))
}

// Hold keeps other processes from renewing the login, so that ten that find it ended log in once.
func (s Store) Hold(ctx context.Context, name string) (release func(), err error) {
	if err := home.CheckName("state", name); err != nil {
		return nil, err
	}
	path := s.Home.Path("locks", name+extension)
	unlock, err := home.Lock(ctx, path)
	return func() {
		unlock()
		home.RemoveLock(path)
	}, err
}

func (s Store) path(name string) string { return s.Home.Path(folder, name+extension) }

func (s Store) read(name string) ([]byte, error) {
	if err := home.CheckName("state", name); err != nil {
		return nil, err
	}
	file, err := home.Read(s.path(name))
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	missing := fault.New("state_not_found", "there is no %s", labelOf(name)).WithHint("tabwire state list")
	names, _ := s.Names() // Only for the hint.
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return nil, missing.WithHint("tabwire state info %s", nearest)
	}
	return nil, missing
}

func (s Store) seal(ctx context.Context, login *Login, lock seal.Lock) ([]byte, error) {
	login.Version = formatVersion
	plain, err := json.Marshal(login)
	if err != nil {
		return nil, err
	}
	if len(plain) > maxBytes/2 {
		return nil, fault.New("too_large", "the login holds more than %d MiB", maxBytes/2>>20).
			WithHint("leave out the origin with the large database by naming the others with --origins")
	}
	return s.Seal(ctx, lock, plain)
}

func (s Store) unseal(ctx context.Context, label string, file []byte) (*Login, error) {
	plain, err := s.Open(ctx, label, file)
	if err != nil {
		return nil, err
	}
	return decodeLogin(label, plain)
}

func labelOf(name string) string { return "saved login " + quote.Text(name) }
