package fingerprint

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tabwire/refs/locator"
)

// Target is how a step names its element: a selector, and the text and nth that narrow it, if any.
type Target struct{ Selector, Text, Nth string }

// Checksum is what a fingerprint keeps of its target.
func (t Target) Checksum() string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(t.Selector+"\x00"+t.Text+"\x00"+t.Nth)))
}

// RecordedAs adds what a selector says of an element. One that only its position or its own text told from its
// namesakes had twins, whose section and neighbours are much like its own.
func (f Fingerprint) RecordedAs(target locator.Locator) Fingerprint {
	if len(target.Steps) == 0 || !f.Repeated || len(f.Row) > 0 {
		return f
	}
	switch steps, last := target.Steps, len(target.Steps)-1; {
	case steps[last].Engine == "nth" && last > 0:
		// After CSS, a position does not say that the name was shared.
		f.Twins = f.Twins || steps[last-1].Engine != "css"
	case len(steps[last].CSS) == 1:
		own := steps[last].CSS[0][len(steps[last].CSS[0])-1]
		f.Twins = f.Twins || len(without(slices.Concat(own.HasText, own.HasExactText), []string{f.Name})) > 0
	}
	return f
}

// Kinship says whether a fingerprint belongs to the target beside it.
type Kinship int

// The kinships, from the least to the most certain that it does.
const (
	// Edited: the target is another than the recorded one, and the fingerprint has no say.
	Edited Kinship = iota
	// Uncertain: the fingerprint may refuse the target's match, but may not choose another element.
	Uncertain
	// Original: the target means the recorded element, wherever that now is.
	Original
)

// KinshipWith judges by the checksum. A fingerprint may lack one; the target is then its own only if it says nothing
// that the fingerprint does not say too.
func (f Fingerprint) KinshipWith(target Target) Kinship {
	parsed, err := locator.Parse(target.Selector)
	switch {
	case f.For == target.Checksum():
		return Original
	case f.For != "" || target.Text != "" || err != nil: // The recorder writes no text beside a fingerprint.
		return Edited
	case len(parsed.Steps) == 0:
		return Uncertain
	}
	last := len(parsed.Steps) - 1
	kinship := f.kinshipWithSearch(parsed.Steps[last])
	for _, box := range parsed.Steps[:last] {
		kinship = min(kinship, f.kinshipWithBox(box))
	}
	if target.Nth != "" {
		kinship = min(kinship, Uncertain)
	}
	return kinship
}

func (f Fingerprint) kinshipWithSearch(search locator.Step) Kinship {
	switch search.Engine {
	case "testid":
		return kinshipOf(search.Value, f.TestID, f.TestID != "")
	case "role":
		if search.Role != f.Role {
			return Uncertain
		}
		return f.kinshipWithName(search.Value, true)
	case "label", "text", "placeholder":
		// An element may have a label or a text besides its name, but a button or a link seldom does.
		return f.kinshipWithName(search.Value, search.Engine == "label" || (search.Engine == "text" && f.family() == 0))
	case "css":
		if len(search.CSS) == 1 && len(search.CSS[0]) == 1 {
			return f.kinshipWithCSS(search.CSS[0][0])
		}
	}
	return Uncertain
}

// kinshipOf compares what a target says with a trait. It is telling if a difference can only come of an edit.
func kinshipOf(said, trait string, telling bool) Kinship {
	switch {
	case said == trait:
		return Original
	case telling:
		return Edited
	}
	return Uncertain
}

func (f Fingerprint) kinshipWithName(said string, telling bool) Kinship {
	if sameWords(said, f.Name) && said != "" {
		return Original
	}
	isPart := strings.Contains(strings.ToLower(f.Name), strings.ToLower(said))
	if !telling || isPart || f.Name == "" || strings.HasSuffix(f.Name, "…") {
		return Uncertain
	}
	return Edited
}

// plainCSS is a tag with an id, a name or a class.
var plainCSS = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w-]*(?:#([\w-]+)|\[name=["']?([\w-]+)["']?\]|\.([\w-]+))?$`)
})

func (f Fingerprint) kinshipWithCSS(compound locator.Compound) Kinship {
	parts, texts := plainCSS().FindStringSubmatch(compound.Selector), slices.Concat(compound.HasText, compound.HasExactText)
	if parts == nil || len(texts) > 1 {
		return Uncertain
	}
	switch id, field, class := parts[1], parts[2], parts[3]; {
	case len(texts) == 1 && id+field+class == "":
		return f.kinshipWithName(texts[0], false)
	case len(texts) == 1:
	case id != "":
		return kinshipOf(id, f.ID, true)
	case field != "":
		return kinshipOf(field, f.Field, false)
	case class != "" && f.Name != "" && slices.Equal(without(split(class), []string{"btn", "button", "link", "js"}), split(f.Name)):
		return Original
	}
	return Uncertain
}

// kinshipWithBox judges a search that narrows the target to a row or a section.
func (f Fingerprint) kinshipWithBox(search locator.Step) Kinship {
	if len(search.CSS) != 1 || len(search.CSS[0]) != 1 {
		return Uncertain
	}
	box := search.CSS[0][0]
	texts, known := slices.Concat(box.HasText, box.HasExactText), append([]string{f.Section}, f.Row...)
	switch {
	case len(texts) > 0 && len(without(texts, known)) == 0:
		return Original
	case len(without(box.HasExactText, known)) > 0: // The recorder takes these from the row or the section.
		return Edited
	}
	return Uncertain
}
