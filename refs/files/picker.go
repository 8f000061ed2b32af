package files

import (
	"tabwire/internal/lexicon"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const pickerOp script.ElementOp[script.None, picker] = "files.picker"

// picker is what the script sees of an element that may open a file chooser.
type picker struct {
	Language  string `json:"language"`
	Markup    string `json:"markup"` // its ids and classes, and those of its icon
	Pressable bool   `json:"pressable"`
	Leaves    bool   `json:"leaves"` // it is a link, or sends a form
	// Input is a hidden file input beside it, which no other control can stand for.
	Input *view.Control `json:"input"`
}

// ways are those worth trying, in order. A click that opens no chooser has done something else, which cannot be undone.
func (p picker) ways(control view.Control, force bool) []Way {
	switch {
	case !force && p.mayAct(control) && p.Pressable && control.Role != "textbox":
		return nil
	case !force && (p.mayAct(control) || !p.isNamed(control)):
		return []Way{Drop}
	case p.Pressable:
		return []Way{Chooser, Drop}
	}
	return []Way{Drop, Chooser}
}

// isNamed reports whether its words or markup speak of giving a file. "Share photo" does not.
func (p picker) isNamed(control view.Control) bool {
	name, markup := lexicon.Of(control.Name+" "+control.Guess), lexicon.OfMarkup(p.Markup)
	choosesFile := func(text lexicon.Text) bool { return text.Has(lexicon.File) && text.Has(lexicon.Choose) }
	return name.Has(lexicon.Upload) || name.Is(lexicon.File) || choosesFile(name) || markup.Has(lexicon.UploadMarkup) || choosesFile(markup)
}

func (p picker) mayAct(control view.Control) bool {
	// The long text of a drop zone may speak of sending.
	const wordsOfAButton = 6
	name := lexicon.Of(control.Name + " " + control.Guess).Without(lexicon.Upload)
	isCommand := name.Has(lexicon.Command) && (name.Words() <= wordsOfAButton || name.Has(lexicon.Delete, lexicon.Pay))
	return p.Leaves || isCommand || lexicon.OfMarkup(p.Markup).Has(lexicon.Delete, lexicon.Cancel)
}
