package forms

import (
	"context"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs/script"
)

const terminalLineOp script.ElementOp[script.None, terminalLine] = "terminal.line"

// terminalLine is the line of a terminal that its cursor is in.
type terminalLine struct {
	Readable bool   `json:"readable"`
	Typed    string `json:"typed"` // with the prompt, up to the cursor
	// HasUnsent says that keys have gone to the terminal since its last Enter.
	HasUnsent bool `json:"hasUnsent"`
}

// fillTerminal types a command. No key is known to clear the line in every program, so it must be clear already.
func (f *field) fillTerminal(ctx context.Context, value string, end ending) (Done, error) {
	if strings.ContainsAny(value, "\r\n\t") {
		return Done{}, f.badValue("is a terminal, where a line break or a tab is a key", "use type, or --submit for Enter")
	}
	line, err := terminalLineOp.Call(ctx, f, nil)
	switch {
	case err != nil:
		return Done{}, err
	case line.HasUnsent || value == "":
		return Done{}, fault.New("not_editable", "%s is a terminal, where fill cannot replace what was typed", f.Label()).
			WithHint("tabwire press Control+u    # clears the line in most shells")
	case end == keepEditing:
		value += "\n"
	}
	done, err := f.typeInTerminal(ctx, value, 0)
	done.Committed = true
	return done, err
}

// typeInTerminal sends no Enter until the terminal has echoed the text before it.
func (f *field) typeInTerminal(ctx context.Context, text string, delay time.Duration) (Done, error) {
	if _, err := f.begin(ctx, ""); err != nil {
		return Done{}, err
	}
	f.Value = ""
	for text != "" {
		run, key, rest := cutAtKey(text)
		err := f.typeEchoed(ctx, run, delay)
		if err == nil && key != "" {
			err = f.keyAndSettle(ctx, key)
		}
		if err != nil {
			return Done{}, err
		}
		text = rest
	}
	return f.done(), nil
}

func (f *field) typeEchoed(ctx context.Context, run string, delay time.Duration) error {
	if run == "" {
		return nil
	}
	before, err := terminalLineOp.Call(ctx, f, nil)
	if err == nil {
		err = f.guardedKeys(ctx, run, delay)
	}
	// Over a slow link the echo comes in pieces, and each is waited for.
	for now, last := before, (terminalLine{}); err == nil; last = now {
		if err = f.page.Settle(ctx); err == nil {
			now, err = terminalLineOp.Call(ctx, f, nil)
		}
		switch {
		case err != nil:
		case now.Typed != before.Typed && strings.HasSuffix(unspaced(now.Typed), unspaced(run)):
			return nil
		case !now.Readable:
			return fault.New("unconfirmed", "%s got the keys, but shows its text only as pixels, so no Enter was sent", f.Label()).
				WithHint("tabwire screenshot    # and then: tabwire press Enter")
		case now == last:
			return fault.New("unconfirmed", "%s got the keys, but does not show them, so no Enter was sent", f.Label()).
				WithHint("tabwire press Enter    # if it is asking for a password")
		}
	}
	return err
}
