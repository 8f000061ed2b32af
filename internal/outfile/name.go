package outfile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// File systems allow 255 bytes, and the extension, a number and a temporary file's suffix must fit too.
const maxStemBytes = 180

// safeName turns a name from a page or server into one that stays in its folder on any system, is not hidden,
// cannot be taken for a flag, and shows as what it is.
func safeName(offered string) string {
	name := offered[strings.LastIndexAny(offered, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || r == unicode.ReplacementChar || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	stem, extension := splitName(strings.TrimRight(strings.TrimLeft(name, ".-~ "), ". "))
	if len(stem) > maxStemBytes {
		stem = strings.TrimRight(strings.ToValidUTF8(stem[:maxStemBytes], ""), ". ")
	}
	if isDevice(stem) {
		stem = "_" + stem
	}
	return cmp.Or(stem, "download") + extension
}

// isDevice reports the names that Windows keeps for devices, with any extension.
func isDevice(name string) bool {
	name, _, _ = strings.Cut(strings.ToUpper(name), ".")
	numbered := len(name) == 4 && unicode.IsDigit(rune(name[3])) && (name[:3] == "COM" || name[:3] == "LPT")
	return numbered || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, name)
}

func splitName(name string) (stem, extension string) {
	const longestExtension = 16
	if extension = filepath.Ext(name); strings.HasSuffix(name, ".tar"+extension) {
		extension = ".tar" + extension
	}
	if len(extension) > longestExtension {
		return name, ""
	}
	return strings.TrimSuffix(name, extension), extension
}
