// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// No name is this long, and the cost of comparing grows with length.
const maxTyped = 100

// Nearest returns the known name closest to typed, or "" if none is close.
func Nearest(typed string, known []string) string {
	if len(typed) > maxTyped {
		return ""
	}
	typed = strings.ToLower(typed)
	nearest, least := "", max(2, len(typed)/2)+1
	for _, name := range known {
		if distance := levenshtein.ComputeDistance(typed, strings.ToLower(name)); distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}
