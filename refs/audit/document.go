package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	checkOp       script.Op[checkArgs, checked]       = "audit.check"
	noteClearedOp script.Op[script.None, script.None] = "audit.noteCleared"
)

type checkArgs struct {
	Kinds    []string  `json:"kinds"`
	Limit    int       `json:"limit"`
	Backdrop *backdrop `json:"backdrop"`
}

// backdrop is what a frame lies on.
type backdrop struct {
	Colour []float64 `json:"colour"` // nil unless it is plain
	Dark   bool      `json:"dark"`
}

type checked struct {
	Faults         []pageFault          `json:"faults"`
	Counts         map[string]int       `json:"counts"`
	Unknown        []unknown            `json:"unknown"`
	Frames         []string             `json:"frames"`
	Backdrops      map[string]*backdrop `json:"backdrops"` // by frame
	ConsoleCleared bool                 `json:"consoleCleared"`
	Parsing        bool                 `json:"parsing"`
	IsHTML         bool                 `json:"isHtml"`
}

// pageFault is a finding before it is worded.
type pageFault struct {
	Kind    string     `json:"kind"`
	Element Element    `json:"element"`
	Detail  string     `json:"detail"`
	Other   *Element   `json:"other"` // what the detail ends with
	Value   string     `json:"value"` // what the fix depends on
	URL     string     `json:"url"`
	Count   int        `json:"count"`
	Alike   []view.Ref `json:"alike"`
}

// unknown is elements that a check could not judge.
type unknown struct {
	What  string  `json:"what"`
	Count int     `json:"count"`
	First Element `json:"first"`
}

// NoteCleared lets later audits of a document know that its messages were dropped.
func NoteCleared(ctx context.Context, page *refs.Page) error {
	_, err := noteClearedOp.Query(ctx, page.Main(), nil)
	return err
}

func (a *auditor) checkDocuments(ctx context.Context) error {
	kinds := slices.DeleteFunc([]string{BrokenImage, Overlap, Overflow, UnnamedControl, MissingAlt, LowContrast}, func(kind string) bool { return !a.wants(kind) })
	frames, read, backdrops := 1, 0, map[string]*backdrop{}
	err := a.page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := checkOp.Call(ctx, frame, checkArgs{kinds, a.Limit, backdrops[frame.ID]})
		if err != nil {
			return nil, err
		}
		maps.Copy(backdrops, found.Backdrops)
		frames, read, a.consoleCleared = frames+len(found.Frames), read+1, a.consoleCleared || found.ConsoleCleared
		for _, fault := range found.Faults {
			if found.Counts[fault.Kind]--; fault.Kind == BrokenImage && a.page.Tab.Permits(fault.URL) != nil {
				a.skip("images from outside the allowed domains")
				continue
			}
			a.explained[fault.URL] = a.explained[fault.URL] || fault.Kind == BrokenImage
			a.add(fault.finding())
		}
		for kind, unlisted := range found.Counts {
			if unlisted > 0 {
				a.Counts[kind] += unlisted
			}
		}
		if len(kinds) > 0 {
			a.noteUnknown(found)
		}
		return found.Frames, nil
	})
	if read < frames {
		a.skip(fmt.Sprintf("%d of the page's frames, which did not answer or may not be read", frames-read))
	}
	return err
}

func (a *auditor) noteUnknown(found checked) {
	if found.Parsing {
		a.skip("the rest of a document that is still loading")
	}
	if !found.IsHTML {
		a.skip("the content of a document that is not HTML")
	}
	for _, each := range found.Unknown {
		which := each.First.String()
		if each.Count > 1 {
			which += fmt.Sprintf(" and %d more", each.Count-1)
		}
		a.skip(fmt.Sprintf(map[string]string{
			"contrast": "contrast over an image or an effect, of %s", "images": "images that have not loaded yet: %s",
			"dialog": "overlap behind the open dialog %s", "terminal": "the terminal %s",
		}[each.What], which))
	}
}

func (f pageFault) finding() Finding {
	words := []string{f.Element.String(), f.Detail}
	if f.Other != nil {
		words = append(words, f.Other.String())
	}
	if f.URL != "" {
		words = append(words, "<"+shownURL(f.URL)+">")
	}
	return Finding{
		Kind: f.Kind, Ref: f.Element.Ref, Count: f.Count, Alike: f.Alike, URL: secret.MaskURL(f.URL), Fix: f.fix(),
		Message: strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "),
	}
}

func (f pageFault) fix() string {
	switch {
	case f.Kind == BrokenImage:
		return "serve an image at that URL, or correct src"
	case f.Kind == MissingAlt && (f.Value == "img" || f.Value == "input"):
		return `add alt, or alt="" if it is decoration`
	case f.Kind == MissingAlt:
		return "add aria-label, or aria-hidden if it is decoration"
	case f.Kind == UnnamedControl && f.Value == "field":
		return "tie a <label> to it, or add aria-label"
	case f.Kind == UnnamedControl:
		return "give it text or aria-label"
	case f.Kind == LowContrast:
		return "use " + f.Value + " for the text"
	case f.Kind == Overflow && f.Value == "page":
		return "let it shrink or wrap, or scroll in a box of its own"
	case f.Kind == Overflow:
		return "let the box grow or the text wrap"
	}
	return "move or shrink one of them"
}
