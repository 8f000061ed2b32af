package overlay

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/phrase"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const overlaysOp script.Op[script.None, overlayList] = "read.overlays"

type overlayList struct {
	Overlays []*overlay `json:"overlays"`
	Frames   []string   `json:"frames"`
}

// overlay is a modal, dialog or banner, as it was seen.
type overlay struct {
	Kind  string         `json:"kind"`
	Named bool           `json:"named"` // its markup speaks of cookies or consent
	Parts []view.Control `json:"parts"`

	frame    *refs.Frame
	text     phrase.Text
	controls []view.Control
	consent  bool
}

func (o *overlay) name() string {
	if o.consent {
		return "cookie banner"
	}
	return o.Kind
}

// isStill reports whether this is an earlier overlay: unchanged or, unless a change was all that was due, in any form.
func (o *overlay) isStill(was *overlay, changeWillDo bool) bool {
	sameControls := slices.EqualFunc(o.controls, was.controls, func(one, other view.Control) bool {
		return one.Name == other.Name && slices.Equal(one.States, other.States)
	})
	if sameControls && o.text == was.text {
		return true
	}
	return !changeWillDo && o.consent == was.consent && o.Parts[0].Ref == was.Parts[0].Ref && len(o.controls) > 0
}

// frontOverlay is the first that can be put away. Only one modal goes per command: the one beneath may hold work.
func frontOverlay(ctx context.Context, page *refs.Page, onlyConsent bool) (*overlay, error) {
	overlays, err := findOverlays(ctx, page)
	if len(overlays) > 0 && overlays[0].Kind == "modal" && overlays[0].frame == page.Scope() {
		if onlyConsent && !overlays[0].consent {
			return nil, err
		}
		return overlays[0], err
	}
	if at := slices.IndexFunc(overlays, func(each *overlay) bool { return each.consent }); at >= 0 {
		return overlays[at], err
	}
	if len(overlays) > 0 && !onlyConsent {
		return overlays[0], err
	}
	return nil, err
}

func findOverlays(ctx context.Context, page *refs.Page) (overlays []*overlay, err error) {
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := overlaysOp.Call(ctx, frame, nil)
		if err != nil {
			return nil, err
		}
		for _, each := range found.Overlays {
			if err := each.read(ctx, frame); err != nil {
				return nil, err
			}
			if each.isDismissible() {
				overlays = append(overlays, each)
			}
		}
		return found.Frames, nil
	})
	return overlays, err
}

// read takes in what the overlay says and offers, through any frames in it.
func (o *overlay) read(ctx context.Context, frame *refs.Frame) error {
	o.frame = frame
	var text strings.Builder
	for _, part := range o.Parts {
		seen, err := (&refs.Element{Control: part, Frame: frame}).Look(ctx, refs.Looking{URLs: true})
		if err != nil {
			return err
		}
		for _, line := range seen.Lines {
			for _, each := range line.Parts {
				text.WriteString(" " + each.Text + " " + each.Name)
			}
		}
		o.controls = append(o.controls, seen.Elements()...)
	}
	o.text = phrase.Of(text.String())
	o.consent = o.asksConsent()
	return nil
}

// asksConsent tells a cookie banner from a bar or form that only links to a policy.
func (o *overlay) asksConsent() bool {
	if !o.Named && !o.text.Has(consentWords) {
		return false
	}
	asksMore := slices.ContainsFunc(o.controls, func(control view.Control) bool { return control.Role == "textbox" })
	return !asksMore && o.first(rejectsCookies, keepsNecessary, acceptsCookies, isNamed(agreeNames), savesChoices, closes) != nil
}

// isDismissible leaves out the pinned boxes that are part of the page, such as toolbars.
func (o *overlay) isDismissible() bool {
	const fewControls = 6
	return o.consent || o.Kind != "banner" || (len(o.controls) <= fewControls && o.first(closes, isNamed(noThanksNames)) != nil)
}
