// Package version says which tabwire this is.
package version

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker for an archive.
var release string

// Own is the release, or else the version of the checkout that was built.
func Own() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	return cmp.Or(release, built, "dev")
}
