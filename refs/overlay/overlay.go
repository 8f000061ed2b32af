package overlay

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/lexicon"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	overlaysOp script.Op[script.None, overlayList] = "read.overlays"
	markupOp   script.Op[markupArgs, []*markup]    = "read.overlayControls"
)

type overlayList struct {
	Overlays []*overlay `json:"overlays"`
	Language string     `json:"language"`
	Frames   []string   `json:"frames"`
}

type markupArgs struct {
	Refs []int `json:"refs"`
}

// overlay is a modal, dialog or banner, as it was seen.
type overlay struct {
	Kind  string         `json:"kind"`
	Named bool           `json:"named"` // its markup speaks of cookies or consent
	Loose bool           `json:"loose"` // only its words do, and it scrolls with the page
	Parts []view.Control `json:"parts"`

	frame    *refs.Frame
	language string
	prose    lexicon.Text // outside its controls
	buttons  []button
	consent  bool
	// unread marks a banner that seems to ask something, in words that are not known.
	unread bool
}

func (o *overlay) name() string {
	if o.consent {
		return "cookie banner"
	}
	return o.Kind
}

// isStill reports whether this is an earlier overlay: unchanged or, unless a change was all that was due, in any form.
func (o *overlay) isStill(was *overlay, changeWillDo bool) bool {
	sameButtons := slices.EqualFunc(o.buttons, was.buttons, func(one, other button) bool {
		return one.Name == other.Name && slices.Equal(one.States, other.States)
	})
	if sameButtons && o.prose == was.prose {
		return true
	}
	return !changeWillDo && o.consent == was.consent && o.Parts[0].Ref == was.Parts[0].Ref && len(o.buttons) > 0
}

// inFront is the first that is to be put away. Only one modal goes per command: the one beneath may hold work.
func inFront(overlays []*overlay, scope *refs.Frame, onlyConsent bool) *overlay {
	if len(overlays) > 0 && overlays[0].Kind == "modal" && overlays[0].frame == scope {
		overlays = overlays[:1]
	}
	for _, wanted := range []func(*overlay) bool{
		func(o *overlay) bool { return o.consent },
		func(o *overlay) bool { return !o.unread && !onlyConsent },
		func(o *overlay) bool { return o.unread && (!onlyConsent || o.mentionsCookies()) },
	} {
		if at := slices.IndexFunc(overlays, wanted); at >= 0 {
			return overlays[at]
		}
	}
	return nil
}

func findOverlays(ctx context.Context, page *refs.Page) (overlays []*overlay, err error) {
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := overlaysOp.Call(ctx, frame, nil)
		if err != nil {
			return nil, err
		}
		for _, each := range found.Overlays {
			each.frame, each.language = frame, found.Language
			if err := each.read(ctx); err != nil {
				return nil, err
			}
			if each.classify() {
				overlays = append(overlays, each)
			}
		}
		return found.Frames, nil
	})
	return overlays, err
}

// read takes in what the overlay says and offers, through any frames in it.
func (o *overlay) read(ctx context.Context) error {
	var prose strings.Builder
	var own []int
	for _, part := range o.Parts {
		seen, err := (&refs.Element{Control: part, Frame: o.frame}).Look(ctx, refs.Looking{URLs: true})
		if err != nil {
			return err
		}
		for _, line := range seen.Lines {
			for _, each := range line.Parts {
				if prose.WriteString(" " + each.Text); !each.IsControl() {
					prose.WriteString(" " + each.Name)
				}
			}
		}
		for _, control := range seen.Elements() {
			o.buttons, own = append(o.buttons, button{Control: control, name: lexicon.Of(control.Name)}), append(own, int(control.Ref))
		}
	}
	if o.prose = lexicon.Of(prose.String()); own == nil {
		return nil
	}
	// The controls of a frame inside have their refs there.
	return o.frame.Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := markupOp.Query(ctx, frame, markupArgs{own})
		if err != nil {
			return nil, err
		}
		known := 0
		for i, each := range found {
			if each != nil {
				o.buttons[i].markup, known = *each, known+1
			}
		}
		if known == len(own) {
			return nil, nil
		}
		return frame.ChildIDs(ctx)
	})
}

// classify reports false for the pinned boxes that are part of the page, such as toolbars.
func (o *overlay) classify() bool {
	const fewControls = 6
	takesText := o.count(func(b button) bool { return b.Role == "textbox" || b.Role == "searchbox" }) > 0
	// A recipe for cookies has a Save button too.
	savesSwitches := func(b button) bool { return b.savesChoices() && o.count(button.isSwitch) > 0 }
	answers := o.first(button.rejectsCookies, button.keepsNecessary, button.goesWithout, button.acceptsCookies, isNamed(lexicon.OK), savesSwitches, button.closes)
	namesCookies := o.count(func(b button) bool { return b.name.Has(lexicon.Cookies) && b.name.Has(lexicon.Accept, lexicon.Reject) }) > 0
	// "Was this page on cookies helpful?" has a Yes and a No.
	if o.Loose && o.first(button.acceptsCookies, button.keepsNecessary) == nil {
		o.unread = !takesText && o.isForeign() && o.seemsToAsk()
		return o.unread
	}
	if o.consent = (o.mentionsCookies() || namesCookies) && !takesText && answers != nil; o.consent || o.Kind != "banner" {
		return true
	}
	if len(o.buttons) <= fewControls && o.first(button.closes, isNamed(lexicon.NotNow)) != nil {
		return true
	}
	o.unread = !takesText && o.seemsToAsk()
	return o.unread
}

func (o *overlay) isForeign() bool { return lexicon.Caveat(o.language) != "" }

func (o *overlay) mentionsCookies() bool {
	return o.Named || o.prose.Has(lexicon.Cookies, lexicon.Consent)
}

// seemsToAsk reports a message with an answer to give. A bar with a price and "Add to basket" is none.
func (o *overlay) seemsToAsk() bool {
	const wordsOfAMessage, mostAnswers = 4, 6
	// A pinned table of contents has words and a button too.
	const mostControls = 20
	if len(o.buttons) > mostControls && !o.mentionsCookies() {
		return false
	}
	foreign := o.isForeign()
	answers := o.count(func(b button) bool {
		isOrdinary := b.name.Has(lexicon.Command, lexicon.Submit) && !b.name.Has(lexicon.Accept, lexicon.Reject, lexicon.GoOn)
		return b.isPressable() && b.name.Words() > 0 && (o.mentionsCookies() || (!isOrdinary && (b.URL == "" || foreign)))
	})
	words := o.prose.Words()
	return answers > 0 && words > 0 && (o.mentionsCookies() || (answers <= mostAnswers && (words >= wordsOfAMessage || foreign || (answers > 1 && words > 1))))
}
