package tab

import (
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
)

// Beyond this many of a kind, further effects say nothing new.
const maxReported = 20

// Effects is what happened in a tab, besides changes to its page, while it was watched.
type Effects struct {
	inflight.Summary

	Dialogs     []Dialog
	NewTabs     []cdp.Target
	Downloads   []string
	FileChooser bool // of a file input
	FilePicker  bool // of showSaveFilePicker or its kin, which no call can answer
	Printed     bool // the page opened the print dialog, which was cancelled
	// Permissions are those that the page asked for, and that wait for a person's answer.
	Permissions []string
	Exceptions  []string
	Thrown      []cdp.Event // of each exception
	Visits      Visits
}

// ExceptionText reads the protocol's ExceptionDetails, without the stack.
func ExceptionText(details gjson.Result) string {
	for _, path := range []string{"exception.description", "exception.value", "text"} {
		if text := details.Get(path).String(); text != "" {
			message, _, _ := strings.Cut(text, "\n    at ")
			return message
		}
	}
	return "an exception without a message"
}

func report[T any](list []T, item T) []T {
	if len(list) >= maxReported {
		return list
	}
	return append(list, item)
}
