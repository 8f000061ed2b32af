package files

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"strings"

	"tabwire/cdp"
	"tabwire/refs"
)

//go:embed js/page/spy.js
var spyScript string

// drop drags the files over the element, and lets go if it will have them. Anywhere else the browser would open them.
func (u *upload) drop(ctx context.Context) (taken bool, err error) {
	if slices.ContainsFunc(u.locals, Local.IsDir) || u.page.Watch().Documents() > 0 {
		return false, nil
	}
	var spot refs.Spot
	err = u.page.Retry(ctx, func() (err error) {
		spot, err = u.element.Reach(ctx, refs.Aim{})
		return err
	})
	if err != nil {
		return false, err
	}
	carried, err := u.receiver.stage(ctx, u.locals)
	if err != nil {
		return false, err
	}
	drag := func(steps ...string) error {
		for _, step := range steps {
			if err := u.drag(ctx, step, spot, carried); err != nil {
				return err
			}
		}
		return nil
	}
	// A zone may put up its real target only when files come near.
	if err = drag("dragEnter", "dragOver"); err == nil {
		err = u.page.Settle(ctx)
	}
	if err == nil {
		err = drag("dragOver", "dragOver")
	}
	if err != nil {
		return false, err
	}
	if takes, err := u.receiver.Call(ctx, "takesDrop"); err != nil || !takes.Bool() {
		_ = drag("dragCancel")
		return false, err
	}
	spy := refs.Script{Source: spyScript}
	if _, err := u.element.Frame.Eval(ctx, spy); err != nil {
		return false, err
	}
	err = drag("drop")
	looked, spyErr := u.element.Frame.Eval(ctx, spy)
	// In a new document the spy is on its first run.
	if err == nil && (refs.Replaced(spyErr) || (spyErr == nil && !slices.Contains([]string{"true", "false"}, string(looked)))) {
		return true, leftEarly(u.element.Label())
	}
	return string(looked) == "true", cmp.Or(err, spyErr)
}

// drag sends one step: as trusted input, or by script for files that are not on the browser's disk.
func (u *upload) drag(ctx context.Context, step string, spot refs.Spot, carried bool) error {
	if carried {
		_, err := u.receiver.Call(ctx, "dragCarried", strings.ToLower(strings.Replace(step, "Cancel", "Leave", 1)), spot.Local)
		return err
	}
	const copyOperation = 1
	return u.element.Frame.Sent(ctx, u.element.Frame.Session.Send("Input.dispatchDragEvent", cdp.Params{
		"type": step, "x": spot.Input.X, "y": spot.Input.Y,
		"data": cdp.Params{"items": []any{}, "files": pathsOf(u.locals), "dragOperationsMask": copyOperation},
	}))
}
