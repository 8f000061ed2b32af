package refs

import (
	"strings"

	"tabwire/internal/fault"
)

// dragEnd is all that is known once a drag is over.
type dragEnd struct {
	source, destination dragReaction
	native              bool // the browser's own kind
	requested, failed   bool // the drop set off a request; one of the action's failed
}

// judge takes a drag by a distance for input, and one onto an element for a state that must be read back.
func (e dragEnd) judge(source, destination *Element) error {
	from, onto := e.source, e.destination
	switch {
	case e.native && !from.Dropped && !onto.Dropped:
		return fault.New("drop_refused", "%s was dragged, but nothing there takes the drop", source.Label()).
			WithHint("tabwire snapshot    # name the drop zone itself")
	case !e.native && !from.Changed && !onto.Changed && !from.Listening && !e.requested:
		return fault.New("no_effect", "%s cannot be dragged: the page did not react", source.Label()).
			WithHint("tabwire snapshot    # it may have a handle")
	case destination != nil && from.Misplaced:
		return fault.New("drop_refused", "%s was dragged onto %s, and landed elsewhere in the list", source.Label(), destination.Label()).
			WithHint("tabwire snapshot    # shows the order")
	case destination == nil, from.Moved, from.Input, onto.Input, e.copied():
		return nil
	case from.Followed || e.failed:
		return fault.New("drop_refused", "%s was dragged onto %s, and is back where it was", source.Label(), destination.Label()).
			WithHint("tabwire snapshot    # the page may say why")
	// A page that has nothing to say, such as a refusal, has only its server to show that it took the drop.
	case onto.Is != onto.Was, e.requested && !from.Reworded && !onto.Reworded:
		return nil
	}
	return fault.New("unconfirmed", "%s was dragged onto %s, and neither shows that it arrived", source.Label(), destination.Label()).
		WithHint("tabwire screenshot    # shows whether it did")
}

func (e dragEnd) copied() bool {
	text := e.source.Text
	return text != "" && strings.Count(e.destination.Is, text) > strings.Count(e.destination.Was, text)
}
