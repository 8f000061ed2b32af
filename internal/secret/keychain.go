package secret

import (
	"context"
	"runtime"
	"strings"

	"github.com/zalando/go-keyring"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// fromKeychain splits at the last slash, since services are often named by a URL.
func fromKeychain(ctx context.Context, name string) (string, error) {
	service, account := "", ""
	if slash := strings.LastIndexByte(name, '/'); slash >= 0 {
		service, account = name[:slash], name[slash+1:]
	}
	if service == "" || account == "" {
		return "", fault.New("bad_secret_ref", "a keychain reference needs a service and an account").
			WithHint("write keychain://service/account")
	}
	type answer struct {
		value string
		err   error
	}
	// A locked keychain waits for its owner, and the library takes no deadline.
	answers := make(chan answer, 1)
	go func() {
		var got answer
		if runtime.GOOS == "darwin" {
			got.value, got.err = fromMacKeychain(ctx, macSecurityTool, service, account)
		} else {
			got.value, got.err = keyring.Get(service, account)
		}
		answers <- got
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case got := <-answers:
		if got.err != nil {
			return "", unavailable("the keychain gave nothing for %s at %s: %w", quote.Text(account), quote.Text(service), got.err).
				WithHint("unlock the keychain, or add an item with that service and user name")
		}
		return got.value, nil
	}
}
