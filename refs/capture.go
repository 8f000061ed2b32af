package refs

import (
	"context"
	"slices"

	"tabwire/refs/fingerprint"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

// Capture is what one command keeps of the elements that it finds: marks for the action log, or, in a playbook's
// step, what became of the recorded element. A page without Capture spends nothing on either.
type Capture struct {
	// Page is the tab's URL at the first search.
	Page   string
	Marks  []Mark
	Recall *Recall
}

// Mark is what the script says of an element, so that a playbook can find it again.
type Mark struct {
	// Target is how the command named the element. It has no Source for the one that had focus.
	Target locator.Locator `json:"-"`
	// Selector is durable, and matched nothing else in its frame. It is "" if Target is good as it is.
	Selector string                  `json:"selector"`
	Traits   fingerprint.Fingerprint `json:"traits"`
	Field    *FieldKind              `json:"field"` // nil if it takes no text
	URL      string                  `json:"url"`   // of its frame
	Sketch   []string                `json:"sketch"`
}

// FieldKind is all that says what a field is for.
type FieldKind struct {
	Hidden bool     `json:"hidden"` // it shows dots for what is typed
	Words  []string `json:"words"`  // its label first
}

// The purposes of a mark. To recognise an element, its traits are enough.
const (
	toRecord    = "record"
	toRecognise = "recognise"
)

func (c *Capture) purpose() string {
	if c == nil || c.Recall != nil {
		return ""
	}
	return toRecord
}

// keep notes the element that a target means. Of several attempts the last counts, as that is the one acted on.
func (c *Capture) keep(target locator.Locator, mark *Mark) {
	if c == nil || mark == nil {
		return
	}
	mark.Target = target
	if target.Source != "" {
		c.Marks = slices.DeleteFunc(c.Marks, func(earlier Mark) bool { return earlier.Target.String() == target.String() })
	}
	c.Marks = append(c.Marks, *mark)
}

const (
	// MarkOp is run by the search itself. It is declared for its types.
	MarkOp script.ElementOp[markArgs, Mark] = "record.mark"
	// WriteSelectorOp is run by that one, with arguments that stay in the page.
	WriteSelectorOp script.Op[any, WrittenSelector]  = "selectors.write"
	sketchOp        script.Op[script.None, []string] = "record.sketch"
)

// WrittenSelector is a selector that matches nothing else in its frame.
type WrittenSelector struct {
	Selector string   `json:"selector"`
	Texts    []string `json:"texts,omitempty"` // those that single out the element's row
	Twins    bool     `json:"twins,omitempty"` // as in a fingerprint
}

type markArgs struct {
	Marking string           `json:"marking"`
	Typed   *locator.Locator `json:"typed,omitempty"`
}

// Sketch lists the parts of the frame's outline.
func (f *Frame) Sketch(ctx context.Context) ([]string, error) { return sketchOp.Query(ctx, f, nil) }
