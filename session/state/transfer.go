package state

import (
	"bytes"
	"context"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/seal"
)

// The size of the largest file that is imported.
const maxBytes = 256 << 20

// Export writes a login to a path, s3:// or op:// under a passphrase.
func (s Store) Export(ctx context.Context, login *Login, to string) error {
	target, err := placeOf(to)
	if err != nil {
		return err
	}
	file, err := s.seal(ctx, login, seal.ByPassphrase)
	if err != nil {
		return err
	}
	return target.write(ctx, file)
}

// ExportPlaywright writes a login, unencrypted, as Playwright's storage state. It lists what that has no room for.
func ExportPlaywright(ctx context.Context, login *Login, to string) (leftOut []string, err error) {
	target, err := placeOf(to)
	if err != nil {
		return nil, err
	}
	file, leftOut, err := toPlaywright(login)
	if err != nil {
		return nil, err
	}
	return leftOut, target.write(ctx, file)
}

// Import reads an export, a Playwright storage state or a cookies.txt, and saves nothing.
func (s Store) Import(ctx context.Context, from string) (*Login, error) {
	source, err := placeOf(from)
	if err != nil {
		return nil, err
	}
	content, err := source.open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }()
	label := quote.Line(from)
	file, err := io.ReadAll(io.LimitReader(transform.NewReader(content, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, unreadable(err)
	}
	if len(file) > maxBytes {
		return nil, fault.New("over_limit", "%s is larger than %d MiB", label, maxBytes>>20).
			WithHint("name a file from tabwire state export, a Playwright storage state or a cookies.txt")
	}
	switch trimmed := bytes.TrimSpace(file); {
	case seal.IsSealed(trimmed):
		return s.unseal(ctx, label, trimmed)
	case len(trimmed) == 0 || trimmed[0] == '{' || trimmed[0] == '[':
		return fromPlaywright(label, file)
	}
	return fromNetscape(label, file)
}
