package files

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// The browser announces a chooser a moment after the page has asked for it.
const chooserOpensWithin = 300 * time.Millisecond

// Way is how the files reached the page.
type Way string

// The ways.
const (
	Input   Way = "input"
	Chooser Way = "chooser"
	Drop    Way = "drop"
)

type upload struct {
	page     *refs.Page
	target   locator.Locator
	element  *refs.Element
	receiver *receiver
	picker   picker
	locals   []Local
}

// Upload gives files to a target, as part of an action. A way is left for the next only if it gave the page nothing,
// so the files never arrive twice. Without force, only what is marked as a file picker is clicked.
func Upload(ctx context.Context, page *refs.Page, target locator.Locator, locals []Local, force bool) (*refs.Element, Way, error) {
	u := &upload{page: page, target: target, locals: locals}
	var err error
	if u.element, err = page.With(ctx, target, func(element *refs.Element) error { return u.examine(ctx, element) }); err != nil {
		return nil, "", err
	}
	defer u.receiver.close()
	if u.receiver.Input {
		return u.element, Input, u.receiver.fill(ctx, locals)
	}
	ways := u.picker.ways(u.element.Control, force)
	for _, way := range ways {
		try := u.choose
		if way == Drop {
			try = u.drop
		}
		if taken, err := try(ctx); taken || err != nil {
			return u.element, way, err
		}
	}
	const listInputs = "tabwire query 'input[type=file]'    # lists the inputs, hidden ones too"
	if slices.Contains(ways, Chooser) {
		return u.element, "", fault.New("not_delivered", "%s was clicked but asked for no file, and it takes no drop", u.element.Label()).WithHint(listInputs)
	}
	return u.element, "", fault.New("not_delivered", "%s got no file, and was not clicked: nothing marks it as a file picker%s",
		u.element.Label(), lexicon.Caveat(u.picker.Language)).WithHint(listInputs + "; --force clicks it all the same")
}

func (u *upload) examine(ctx context.Context, element *refs.Element) error {
	var err error
	if u.picker, err = pickerOp.Call(ctx, element, nil); err != nil {
		return err
	}
	taker := element
	if u.picker.Input != nil && !u.picker.isNamed(element.Control) && !u.picker.mayAct(element.Control) {
		// That needs no click, whose effect would be a guess.
		taker = &refs.Element{Control: *u.picker.Input, Frame: element.Frame}
	}
	object, err := taker.Object(ctx)
	if err != nil {
		return err
	}
	if u.receiver, err = newReceiver(ctx, object, element.Label()); err != nil || !u.receiver.Disabled {
		return err
	}
	u.receiver.close()
	return refs.NotYet(fault.New("disabled", "%s is disabled", element.Label()).
		WithHint("tabwire snapshot    # something else on the page may have to come first"))
}

// choose clicks the element, and answers the chooser if it opens one.
func (u *upload) choose(ctx context.Context) (taken bool, err error) {
	opened := make(chan cdp.Event, 1)
	defer u.page.Tab.Listen(func(event cdp.Event) {
		if event.Method == "Page.fileChooserOpened" && u.page.Tab.Owns(event) && len(opened) == 0 {
			opened <- event
		}
	})()
	if _, err := u.page.Click(ctx, u.target, refs.Click{}); err != nil {
		return false, err
	}
	if len(opened) == 0 {
		// The page may fetch something or wait a little first.
		if err := u.page.Settle(ctx); err != nil {
			return false, err
		}
	}
	select {
	case event := <-opened:
		return true, u.answer(ctx, event)
	case <-time.After(chooserOpensWithin):
		return false, nil
	}
}

func (u *upload) answer(ctx context.Context, chooser cdp.Event) error {
	session, node := u.page.Tab.SessionOf(chooser), chooser.Params.Get("backendNodeId").Int()
	if session == nil || node == 0 {
		return fault.New("not_delivered", "%s opens the system's own file picker, which only a person can answer", u.element.Label()).
			WithHint("upload to the page's drop zone, if it has one")
	}
	world, err := session.World(ctx, chooser.Params.Get("frameId").Str)
	if err != nil {
		return err
	}
	resolved, err := session.Call(ctx, "DOM.resolveNode", cdp.Params{"backendNodeId": node, "executionContextId": world})
	if err != nil {
		return err
	}
	input, err := newReceiver(ctx, cdp.Object{Session: session, ID: resolved.Get("object.objectId").Str}, u.element.Label())
	if err != nil {
		return err
	}
	defer input.close()
	return input.fill(ctx, u.locals)
}
