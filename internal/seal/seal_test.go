package seal_test

import (
	"bytes"
	"context"
	"sync"
	"testing"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
)

func keys(t *testing.T, passphrase string) seal.Keys {
	t.Helper()
	return seal.Keys{
		Home:       home.Dir(t.TempDir()),
		Passphrase: func(context.Context, bool) (string, error) { return passphrase, nil },
	}
}

func sealed(t *testing.T, with seal.Keys, lock seal.Lock) []byte {
	t.Helper()
	file, err := with.Seal(t.Context(), lock, []byte("plain text"))
	if err != nil {
		t.Error(err)
	}
	return file
}

func TestAnyChangedOrMissingByteIsNoticed(t *testing.T) {
	mine := keys(t, "")
	file := sealed(t, mine, seal.ByKey)
	for i := range len(file) - 1 {
		changed := bytes.Clone(file)
		changed[i] ^= 1
		for _, bad := range [][]byte{changed, file[:i]} {
			if plain, err := mine.Open(t.Context(), "it", bad); plain != nil || !fault.Is(err, "state_damaged") {
				t.Fatalf("%q: got %q, %v", bad, plain, err)
			}
		}
	}
}

func TestOnlyAPassphraseTravels(t *testing.T) {
	mine := keys(t, "right")
	file := bytes.ReplaceAll(sealed(t, mine, seal.ByPassphrase), []byte("\n"), []byte("\r\n"))
	if plain, err := keys(t, "right").Open(t.Context(), "it", file); string(plain) != "plain text" {
		t.Errorf("got %q, %v", plain, err)
	}
	for code, attempt := range map[string]struct {
		passphrase string
		file       []byte
	}{
		"wrong_passphrase":    {"wrong", file},
		"passphrase_required": {"", file},
		"damaged_file":        {"right", sealed(t, mine, seal.ByKey)},
		"newer_format":        {"right", []byte("tabwire-sealed 2 hardware\nAAAA\n")},
	} {
		if _, err := keys(t, attempt.passphrase).Open(t.Context(), "it", attempt.file); !fault.Is(err, code) {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestFirstUsesAtOnceShareOneKey(t *testing.T) {
	mine := keys(t, "")
	files := make([][]byte, 8)
	var group sync.WaitGroup
	for i := range files {
		group.Go(func() { files[i] = sealed(t, mine, seal.ByKey) })
	}
	group.Wait()
	for _, file := range files {
		if _, err := mine.Open(t.Context(), "it", file); err != nil {
			t.Error(err)
		}
	}
}
