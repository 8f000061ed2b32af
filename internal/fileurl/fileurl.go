// Package fileurl reads the file:// names that users give for secrets and saved logins.
package fileurl

import "path/filepath"

// Path is the file that follows "file://". A drive's letter comes after a slash there, which Windows does not take.
func Path(rest string) string {
	if len(rest) > 1 && rest[0] == '/' && len(filepath.VolumeName(rest[1:])) == len("C:") {
		return rest[1:]
	}
	return rest
}
