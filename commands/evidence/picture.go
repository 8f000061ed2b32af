package evidence

import (
	"context"
	"slices"
	"time"

	"tabwire/commands/connect"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/refs/picture"
)

const (
	lookTimeout    = 5 * time.Second
	pictureQuality = 60
	changesBudget  = 1500
)

// pageState is a page after a step.
type pageState struct {
	jpeg []byte
	// texts are those that the picture shows unmasked. A later step may make a secret of one.
	texts    []string
	location report.Location
	changes  string
	// missing says why there is no picture.
	missing string
}

func (s *pageState) size() int {
	size := len(s.jpeg) + len(s.changes)
	for _, text := range s.texts {
		size += len(text)
	}
	return size
}

// withholdIfSecret drops a picture that shows what is known by now to be a secret.
func (s *pageState) withholdIfSecret(secrets *secret.Redactor) {
	if !secrets.Empty() && slices.ContainsFunc(s.texts, func(text string) bool { return secrets.Redact(text) != text }) {
		s.jpeg, s.missing = nil, "it shows a value that a later step made a secret"
	}
	s.texts = nil
}

// readPageState does its best at the tab that a command has used: what counts is how the step ended.
func readPageState(ctx context.Context, used *verb.Env, withChanges bool) *pageState {
	env := used.WithoutTab()
	env.Handle, env.Options.Frame, env.Options.Timeout = used.Handle, "", verb.Duration(lookTimeout)
	ctx, cancel := env.StartClock(ctx, verb.ElementClock)
	defer cancel()
	seen := &pageState{}
	err := connect.RefuseIfOutside(ctx, env.Handle.Tab, env.Allowed)
	var page *refs.Page
	if err == nil {
		page, err = env.Page(ctx)
	}
	if err == nil && withChanges {
		seen.readChanges(ctx, page, env.Secrets)
	}
	if err == nil {
		err = page.Retry(ctx, func() error { return seen.draw(ctx, page, env.Secrets) })
	}
	if err != nil {
		seen.jpeg, seen.texts, seen.missing = nil, nil, env.Secrets.RedactMessage(fault.From(err).Message)
	}
	return seen
}

func (s *pageState) readChanges(ctx context.Context, page *refs.Page, secrets *secret.Redactor) {
	if view, err := page.Look(ctx, refs.Looking{Changes: true, AfterAction: true, Budget: changesBudget}); err == nil {
		s.location = report.Location{URL: secrets.Redact(secret.MaskURL(view.URL)), Title: secrets.Redact(view.Title)}
		view.URL = secret.MaskURL(view.URL)
		s.changes = secrets.Redact(view.Text(""))
	}
}

func (s *pageState) draw(ctx context.Context, page *refs.Page, secrets *secret.Redactor) error {
	shown := map[string]bool{}
	holdsSecret := func(text string) bool {
		holds := !shown[text] && secrets.Redact(text) != text
		if !holds && !shown[text] {
			shown[text], s.texts = true, append(s.texts, text)
		}
		return holds
	}
	return page.DrawMasked(ctx, holdsSecret, func() error {
		taken, err := picture.Take(ctx, page, picture.Request{Format: "jpeg", Quality: pictureQuality})
		if err == nil {
			s.jpeg = taken.Parts[0].Image
		}
		return err
	})
}
