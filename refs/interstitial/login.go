package interstitial

import (
	"context"

	"tabwire/internal/login"
	"tabwire/internal/origin"
	"tabwire/refs"
)

// Login is what a page and its frames show of a login.
type Login struct {
	Signs login.Signs
	Wall  Kind
	// Form has refs only from FindLoginForm.
	Form     login.Form
	Modal    bool
	Empty    bool
	Language string
}

// ReadLogin looks at the page.
func ReadLogin(ctx context.Context, page *refs.Page) (Login, error) {
	return readLogin(ctx, page, false)
}

// FindLoginForm also gives refs to the fields.
func FindLoginForm(ctx context.Context, page *refs.Page) (Login, error) {
	return readLogin(ctx, page, true)
}

func readLogin(ctx context.Context, page *refs.Page, withRefs bool) (all Login, err error) {
	look := sightOp.Query
	if withRefs {
		look = sightOp.Call
	}
	mostlyFrames := map[*refs.Frame]bool{nil: true}
	err = page.Main().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		seen, err := look(ctx, frame, sightArgs{withRefs})
		if err != nil {
			return nil, err
		}
		signs, fillsPage := seen.Signs(), mostlyFrames[frame.Parent]
		mostlyFrames[frame] = fillsPage && isMostlyFrames(seen)
		if frame == page.Main() {
			all = Login{Signs: signs, Modal: seen.Modal, Empty: seen.Empty, Language: seen.Language}
		} else if origin.Of(seen.URL) == origin.Of(all.Signs.URL) {
			// Another site's frame has a login of its own.
			all.Signs.SignOut = all.Signs.SignOut || signs.SignOut
			all.Signs.SignIn = all.Signs.SignIn || (fillsPage && signs.SignIn)
		}
		if fillsPage && !all.Wall.Found() {
			all.Wall = judge(seen, 0, frame == page.Main())
		}
		if form := seen.Form(); weightOf(form) > weightOf(all.Form) {
			all.Form = form
		}
		all.Signs.SecondStep = all.Signs.SecondStep || (signs.SecondStep && (fillsPage || !all.Signs.SignOut) && seen.AsksIdentity())
		if all.Signs.SignOut && !mostlyFrames[frame] && !withRefs {
			return nil, nil
		}
		return seen.Frames, nil
	})
	all.Signs.Wall = all.Wall.Login || all.Wall.Challenge
	return all, err
}

// weightOf prefers the frame that surely has the login, since any text field may pass for a user's name.
func weightOf(form login.Form) int {
	switch {
	case form.Password != 0:
		return 3
	case form.Code != 0 || form.Submit != 0:
		return 2
	}
	return min(form.User, 1)
}
