package home

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// As many as Linux follows.
const maxLinks = 40

// CheckReplaceable refuses a path that is there and is no ordinary file: a device, a pipe, or an open stream.
func CheckReplaceable(path string) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || isStream(path)) {
		return errors.New("it is not a file that can be replaced")
	}
	return nil
}

// isStream reports a link such as /dev/stdout, which passes for the file that a shell has redirected it to.
func isStream(path string) bool {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return false
		}
		folder, _ := filepath.Abs(filepath.Dir(path))
		if folder, _ = filepath.EvalSymlinks(folder); strings.HasPrefix(folder, "/proc/") {
			return true
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
	return false
}
