// Package seal encrypts and authenticates what tabwire keeps of logins and sessions, with AES-256-GCM.
//
// A sealed file is a line "tabwire-sealed VERSION LOCK", which is authenticated too, and a line of base64:
// the salt, the nonce, the ciphertext and its tag.
package seal

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/base64"
	"fmt"

	"tabwire/internal/fault"
)

const (
	magic     = "tabwire-sealed"
	version   = 1
	saltBytes = 16
)

// Lock is what opens a sealed file.
type Lock string

// The locks. A local key never leaves its machine, so whatever travels takes a passphrase.
const (
	ByKey        Lock = "key"
	ByPassphrase Lock = "passphrase"
)

// IsSealed tells a sealed file, even a damaged one, from any other.
func IsSealed(file []byte) bool { return bytes.HasPrefix(file, []byte(magic)) }

// Seal encrypts plain under the lock.
func (k Keys) Seal(ctx context.Context, lock Lock, plain []byte) ([]byte, error) {
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // It never fails.
	aead, err := k.aead(ctx, lock, salt, true)
	if err != nil {
		return nil, err
	}
	body := aead.Seal(salt, nil, plain, header(lock))
	return append(base64.StdEncoding.AppendEncode(header(lock), body), '\n'), nil
}

// Open returns what Seal was given, or nothing at all. The label names the file in errors.
func (k Keys) Open(ctx context.Context, label string, file []byte) ([]byte, error) {
	lock, err := LockOf(label, file)
	if err != nil {
		return nil, err
	}
	_, encoded, _ := bytes.Cut(file, []byte("\n"))
	body, err := base64.StdEncoding.Strict().AppendDecode(nil, encoded)
	if err != nil || len(body) < saltBytes {
		return nil, damaged("%s is damaged", label)
	}
	aead, err := k.aead(ctx, lock, body[:saltBytes], false)
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(nil, nil, body[saltBytes:], header(lock))
	switch {
	case err == nil:
		return plain, nil
	case lock == ByPassphrase:
		return nil, fault.New("wrong_passphrase", "the passphrase is wrong, or %s is damaged", label).
			WithHint("set TABWIRE_PASSPHRASE to the passphrase that it was saved with")
	}
	return nil, damaged("%s is damaged, or was sealed with another machine's key", label)
}

// LockOf reads a sealed file's first line, which needs no key.
func LockOf(label string, file []byte) (Lock, error) {
	line, _, _ := bytes.Cut(file, []byte("\n"))
	var found int
	var lock Lock
	_, err := fmt.Sscanf(string(line), magic+" %d %s", &found, &lock)
	if found > version {
		return "", fault.Newer(label)
	}
	if err != nil || found != version || (lock != ByKey && lock != ByPassphrase) {
		return "", damaged("%s is damaged", label)
	}
	return lock, nil
}

func (k Keys) aead(ctx context.Context, lock Lock, salt []byte, sealing bool) (cipher.AEAD, error) {
	key, err := k.derive(ctx, lock, salt, sealing)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

func header(lock Lock) []byte { return fmt.Appendf(nil, "%s %d %s\n", magic, version, lock) }

func damaged(format string, args ...any) error {
	return fault.New("state_damaged", format, args...).
		WithHint("log in and run tabwire state save again, or tabwire state import a good export")
}
