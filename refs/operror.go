package refs

import (
	"cmp"
	"errors"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/view"
)

// opError is an expected failure, as the script reports it.
type opError struct {
	Code    string         `json:"code"`
	Reason  string         `json:"reason"`
	Element *view.Control  `json:"element"`
	Other   *view.Control  `json:"other"`
	Offers  []view.Control `json:"offers"`
	Lasting bool           `json:"lasting"`
	Hint    string         `json:"hint"`
	// Intercepted says that a guard kept the input from the page, so that it may be sent again.
	Intercepted bool `json:"intercepted"`
	// ReleaseHeld says that the element got a press and is still owed its release.
	ReleaseHeld bool `json:"releaseHeld"`

	message string
}

func (e *opError) Error() string { return e.message }

// asOpError returns nil for an error that the script did not report.
func asOpError(err error) *opError {
	failure, _ := errors.AsType[*opError](err)
	return failure
}

func (e *opError) fault() error {
	words := []string{quote.Line(e.Reason)}
	if e.Element != nil {
		words = append([]string{e.Element.Label()}, words...)
	}
	if e.Other != nil {
		words = append(words, e.Other.Label())
	}
	hint := cmp.Or(e.Hint, hintFor(e.Code))
	switch {
	case len(e.Offers) == 0:
	case e.Code == "stale_ref":
		words = append(words, e.Offers[0].Label())
		hint = "use " + e.Offers[0].Ref.String() + " if that is what you meant"
	default:
		offers := make([]string, len(e.Offers))
		for i, offer := range e.Offers {
			offers[i] = offer.Label()
		}
		hint = "tabwire click " + e.Offers[0].Ref.String() + "    # it has " + strings.Join(offers, ", ")
	}
	e.message = strings.Join(words, " ")
	failure := fault.New(e.Code, "%w", e).WithHint("%s", hint)
	if e.Lasting {
		return failure
	}
	return NotYet(failure)
}

func hintFor(code string) string {
	switch code {
	case "covered":
		return "tabwire dismiss    # or press Escape; click --js goes past a cover"
	case "disabled":
		return "tabwire snapshot    # something else on the page may have to come first"
	case "not_visible":
		return "tabwire snapshot    # open or hover what holds it first"
	case "moving":
		return "allow more time with --timeout, or use click --js"
	}
	return "tabwire snapshot"
}

// aboutElement names the element in a failure from a frame around it, where the script does not know it.
func aboutElement(element *Element, err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok && strings.HasPrefix(failure.Message, "is ") {
		failure.Message = element.Label() + " " + failure.Message
	}
	return err
}
