package cdp

import (
	"strings"
	"sync/atomic"
)

// CountInputs has the session, and its children from now on, count the calls that do in a page what a person would.
func (s *Session) CountInputs(count *atomic.Int64) { s.inputs = count }

// isInput leaves out a move of the pointer with no button down, which is harmless to repeat.
func isInput(method string, params any) bool {
	if method == "Input.dispatchMouseEvent" {
		event, _ := params.(Params)
		return event["button"] != "none" || event["type"] != "mouseMoved"
	}
	return strings.HasPrefix(method, "Input.dispatch") || method == "Input.insertText" || method == "Page.navigate" || method == "DOM.setFileInputFiles"
}
