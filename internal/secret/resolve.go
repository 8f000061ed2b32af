// Package secret fetches secrets by reference, and keeps their values out of everything that is printed or stored.
package secret

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tabwire/internal/fault"
	"tabwire/internal/fileurl"
	"tabwire/internal/program"
	"tabwire/internal/quote"
)

// The largest private keys in use are a tenth of this.
const maxBytes = 64 << 10

// Check reports whether ref has the form SCHEME://NAME, without fetching anything.
func Check(ref string) error {
	_, _, err := split(ref)
	return err
}

// Absolute spells a reference so that it names the same secret from any folder.
func Absolute(ref string) (string, error) {
	scheme, name, err := split(ref)
	if err != nil || scheme != "file" || strings.HasPrefix(name, "~/") {
		return ref, err
	}
	path, err := filepath.Abs(fileurl.Path(name))
	return "file://" + path, err
}

// Resolve fetches the secret that ref names. Call it only where a reference is declared: it may run a program.
// The caller adds the value to its Redactor.
func Resolve(ctx context.Context, ref string) (string, error) {
	scheme, name, err := split(ref)
	if err != nil {
		return "", err
	}
	var value string
	switch scheme {
	case "env":
		value, err = fromEnvironment(name)
	case "file":
		value, err = fromFile(fileurl.Path(name))
	case "keychain":
		value, err = fromKeychain(ctx, name)
	case askedScheme:
		value, err = fromAnswer(ctx, name)
	case "op":
		value, err = fromProgram(ctx, "op", "read", "op://"+name)
	default:
		value, err = fromProgram(ctx, "tabwire-secret-"+scheme, ref)
	}
	switch {
	case err != nil:
		return "", err
	case value == "":
		return "", unavailable("the secret %s is empty", quote.Line(ref)).WithHint("store a value there, or name another secret")
	case len(value) > maxBytes:
		return "", unavailable("the secret %s is longer than %d bytes", quote.Line(ref), maxBytes).
			WithHint("name a source that holds the secret alone")
	}
	return value, nil
}

// split never repeats a malformed reference, which is most likely the secret itself.
func split(ref string) (scheme, name string, err error) {
	scheme, name, _ = strings.Cut(ref, "://")
	scheme = strings.ToLower(scheme)
	if scheme == "" || name == "" || strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return "", "", fault.New("bad_secret_ref", "a secret is given by reference, and this is not one").
			WithHint("use env://NAME, file://PATH, keychain://service/account or op://vault/item/field")
	}
	return scheme, name, nil
}

func fromEnvironment(name string) (string, error) {
	value, set := os.LookupEnv(name)
	if !set {
		return "", unavailable("the environment variable %s is not set", quote.Line(name)).
			WithHint("read -rs %[1]s && export %[1]s", quote.Shell(name))
	}
	return value, nil
}

func fromFile(path string) (string, error) {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		if folder, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(folder, rest)
		}
	}
	var text []byte
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
		text, err = io.ReadAll(io.LimitReader(decoded, 2*maxBytes))
	}
	if err != nil {
		return "", unavailable("cannot read the secret: %w", err).
			WithHint("write file:///absolute/path or file://relative/path")
	}
	return withoutLineEnd(text), nil
}

func fromProgram(ctx context.Context, name string, args ...string) (string, error) {
	output, err := program.Run(ctx, nil, name, args...)
	return withoutLineEnd(output), err
}

// withoutLineEnd drops the line breaks that editors and programs append. Spaces may belong to a password.
func withoutLineEnd(text []byte) string { return strings.TrimRight(string(text), "\r\n") }

func unavailable(format string, args ...any) *fault.Error {
	return fault.New("secret_unavailable", format, args...)
}
