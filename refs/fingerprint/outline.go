package fingerprint

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"tabwire/internal/quote"
)

const partsNamed = 3

// Outline is a page's headings and controls, each as a short checksum, so that it fits on one line of a playbook.
type Outline string

// OutlineOf takes each part as its role, a space and its name. Their order does not count.
func OutlineOf(parts []string) Outline {
	sums := make([]string, len(parts))
	for i, part := range parts {
		sums[i] = checksum(part)
	}
	slices.Sort(sums)
	return Outline(strings.Join(sums, "."))
}

func checksum(part string) string {
	return fmt.Sprintf("%04x", crc32.ChecksumIEEE([]byte(part))&0xffff)
}

// Compare words how a page's parts differ from the outline, or returns "". The score is the share of parts in common.
func (o Outline) Compare(parts []string) (difference string, score float64) {
	gone := strings.FieldsFunc(string(o), func(r rune) bool { return r == '.' })
	recorded := len(gone)
	var added []string
	for _, part := range parts {
		if at := slices.Index(gone, checksum(part)); at >= 0 {
			gone = slices.Delete(gone, at, at+1)
		} else {
			role, name, _ := strings.Cut(part, " ")
			added = append(added, quote.Line(role)+" "+quote.Text(name))
		}
	}
	var said []string
	if len(added) > 0 {
		said = append(said, "new: "+strings.Join(added[:min(len(added), partsNamed)], ", "))
	}
	if more := len(added) - partsNamed; more > 0 {
		said[0] += fmt.Sprintf(" and %d more", more)
	}
	if len(gone) > 0 {
		said = append(said, fmt.Sprintf("gone: %d of %d headings and controls", len(gone), recorded))
	}
	return strings.Join(said, "; "), float64(100*(recorded-len(gone))/max(recorded+len(added), 1)) / 100
}
