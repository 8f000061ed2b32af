package overlay

import (
	"slices"
	"strings"

	"tabwire/internal/phrase"
	"tabwire/refs/view"
)

// A test says whether a control, which has this name, is of one kind.
type test func(control view.Control, name phrase.Text) bool

func isPressable(control view.Control, name phrase.Text) bool {
	unfolds := slices.Contains(control.States, "expanded") || slices.Contains(control.States, "collapsed")
	switch {
	case slices.Contains([]string{"checkbox", "radio", "switch", "tab", "textbox", "combobox", "scrollable"}, control.Role):
		return false
	case slices.Contains(control.States, "disabled"), unfolds && !name.Has(settingsWords), name.Has(paymentWords):
		return false
	}
	// A longer link is a pointer to a policy: "how to refuse cookies".
	return name.Words() <= 3 || (control.URL == "" && name.Words() <= 9)
}

// isNamed wants the whole name to match, since "Cancel subscription" is no "Cancel".
func isNamed(names phrase.List) test {
	return func(_ view.Control, name phrase.Text) bool { return name.Is(names) }
}

func closes(control view.Control, name phrase.Text) bool {
	if guess, guessed := strings.CutPrefix(control.Name, "~"); guessed {
		return phrase.Of(guess).Has("close|dismiss|times|xmark")
	}
	first, rest, _ := strings.Cut(string(name), " ")
	cross := name == "" && strings.ContainsAny(control.Name, "×✕✖✗╳⨯")
	return cross || name.Is("x|"+closeNames) || (phrase.Text(first).Is(closeNames) && phrase.Text(rest).Is(overlayNames))
}

func rejectsCookies(_ view.Control, name phrase.Text) bool {
	return name.Has(rejectWords) || name.Is(declineNames)
}

func rejectsAll(control view.Control, name phrase.Text) bool {
	return rejectsCookies(control, name) && name.Has(allWords)
}

func keepsNecessary(_ view.Control, name phrase.Text) bool {
	return name.Has(necessaryWords) && !name.Has(allWords+"|"+andWords) && (name.Has(onlyWords) || name.Has(acceptWords))
}

func acceptsCookies(control view.Control, name phrase.Text) bool {
	return name.Has(acceptWords) && !rejectsCookies(control, name) && !keepsNecessary(control, name) && !name.Has(selectionWords)
}

func acceptsAll(control view.Control, name phrase.Text) bool {
	return acceptsCookies(control, name) && name.Has(allWords)
}

func savesChoices(_ view.Control, name phrase.Text) bool {
	return !name.Has(allWords) && (name.Has(saveWords) || (name.Has(selectionWords) && name.Has(acceptWords+"|"+confirmNames)))
}

func opensSettings(control view.Control, name phrase.Text) bool {
	return control.URL == "" && name.Has(settingsWords) && !name.Has(acceptWords)
}
