package secret

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"os/exec"
	"strings"
)

const macSecurityTool = "/usr/bin/security"

// fromMacKeychain asks with -g, which marks a password that it prints as hex. The keyring library asks with -w, where
// one with an accent in it cannot be told from one made of hex digits.
func fromMacKeychain(ctx context.Context, tool, service, account string) (string, error) {
	var printed strings.Builder
	command := exec.CommandContext(ctx, tool, "find-generic-password", "-s", service, "-a", account, "-g")
	command.Stderr = &printed
	if err := command.Run(); err != nil {
		return "", err
	}
	for line := range strings.Lines(printed.String()) {
		if value, found := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "password: "); found {
			return macPassword(value)
		}
	}
	return "", errors.New("it printed no password")
}

// macPassword reads "text" or 0xHEX, and then the encodings in which the keyring library stores passwords.
func macPassword(printed string) (string, error) {
	value := strings.TrimSuffix(strings.TrimPrefix(printed, `"`), `"`)
	decoded, err := []byte(value), error(nil)
	if digits, isHex := strings.CutPrefix(printed, "0x"); isHex {
		digits, _, _ = strings.Cut(digits, " ")
		decoded, err = hex.DecodeString(digits)
	} else if rest, found := strings.CutPrefix(value, "go-keyring-base64:"); found {
		decoded, err = base64.StdEncoding.DecodeString(rest)
	} else if rest, found := strings.CutPrefix(value, "go-keyring-encoded:"); found {
		decoded, err = hex.DecodeString(rest)
	}
	if err != nil {
		return "", errors.New("its password is in no known form")
	}
	return string(decoded), nil
}
