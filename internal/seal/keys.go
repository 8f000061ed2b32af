package seal

import (
	"context"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/crypto/scrypt"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const (
	keyBytes  = 32
	keyFormat = "tabwire-key %d %x\n"
	// scrypt's cost (128 MiB) belongs to the format's version, so that a file cannot ask for more.
	scryptN, scryptR, scryptP = 1 << 17, 8, 1
)

// Keys finds the key for each lock.
type Keys struct {
	Home home.Dir
	// Binding is mixed into the local key: what was sealed with it cannot be opened once it is forgotten.
	Binding string
	// Passphrase is called only when one is needed. When sealing, a typing error would lock the file for good.
	Passphrase func(ctx context.Context, sealing bool) (string, error)

	local *[]byte
}

// ReadOnce returns keys that keep the local key once they have read it, for many small files. They are for one goroutine.
func (k Keys) ReadOnce() Keys {
	k.local = new([]byte)
	return k
}

func (k Keys) derive(ctx context.Context, lock Lock, salt []byte, sealing bool) ([]byte, error) {
	if lock == ByKey {
		key, err := k.localKey(ctx, sealing)
		if err != nil {
			return nil, err
		}
		return hkdf.Key(sha256.New, key, salt, magic+k.Binding, keyBytes)
	}
	var passphrase string
	if k.Passphrase != nil {
		var err error
		if passphrase, err = k.Passphrase(ctx, sealing); err != nil {
			return nil, err
		}
	}
	if passphrase == "" {
		return nil, fault.New("passphrase_required", "a passphrase is needed, and none was given").
			WithHint("set TABWIRE_PASSPHRASE, or run this in a terminal")
	}
	return scrypt.Key([]byte(passphrase), salt, scryptN, scryptR, scryptP, keyBytes)
}

func (k Keys) localKey(ctx context.Context, create bool) ([]byte, error) {
	if k.local != nil && *k.local != nil {
		return *k.local, nil
	}
	path := k.Home.Path("keys", "local.key")
	text, err := os.ReadFile(path)
	if create && errors.Is(err, fs.ErrNotExist) {
		text, err = createKey(ctx, path)
	}
	var found int
	var key []byte
	if err == nil {
		_, err = fmt.Sscanf(string(text), keyFormat, &found, &key)
	}
	if found > version {
		return nil, fault.Newer(path)
	}
	if err == nil && len(key) != keyBytes {
		err = errors.New("it has the wrong length")
	}
	if err != nil {
		return nil, fault.New("damaged_file", "cannot use the local key %s: %w", path, err).
			WithHint("restore the key, or delete it and save again; to move a login between machines use tabwire state export")
	}
	if k.local != nil {
		*k.local = key
	}
	return key, nil
}

// createKey looks again under a lock: a second key would orphan whatever the first has sealed.
func createKey(ctx context.Context, path string) ([]byte, error) {
	unlock, err := home.Lock(ctx, path+".lock")
	if err != nil {
		return nil, err
	}
	defer unlock()
	if text, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return text, err
	}
	key := make([]byte, keyBytes)
	_, _ = rand.Read(key) // It never fails.
	text := fmt.Appendf(nil, keyFormat, version, key)
	return text, home.Write(path, text)
}
