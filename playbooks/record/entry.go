// Package record decides what the action log keeps of a command, and turns such entries into a playbook.
package record

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/refs/fingerprint"
)

const shownValueLimit = 100

// Entry is one command in the log. It holds no secret.
type Entry struct {
	Number int       `json:"n,omitempty"`
	Time   time.Time `json:"time"`
	Action string    `json:"action"`
	// Traits are those of the action's verb. The log does not keep them.
	Traits playbooks.Traits `json:"-"`
	// Args are the keys of its playbook step, with refs replaced by selectors.
	Args  map[string]any `json:"args,omitempty"`
	OK    bool           `json:"ok"`
	Error string         `json:"error,omitempty"` // the code alone: a message can quote what was typed
	// Masked has, for each key with masks in its value, the name of each secret in turn.
	Masked map[string][]string `json:"masked,omitempty"`
	// Origins are those of the fields that its secrets went into.
	Origins []string `json:"origins,omitempty"`
	// Lacks says why it cannot become a step.
	Lacks string `json:"lacks,omitempty"`
	// Remark says how its step falls short of it.
	Remark string `json:"remark,omitempty"`

	Ref         string                   `json:"ref,omitempty"`   // the ref that its selector stands for
	Focus       string                   `json:"focus,omitempty"` // the selector of the field that took its keys
	Fingerprint *fingerprint.Fingerprint `json:"fingerprint,omitempty"`
	Outline     fingerprint.Outline      `json:"outline,omitempty"`

	Tab       string   `json:"tab,omitempty"`
	Page      string   `json:"page,omitempty"` // the tab's URL before
	URL       string   `json:"url,omitempty"`  // and after
	Navigated bool     `json:"navigated,omitempty"`
	Opened    []string `json:"opened,omitempty"` // tabs
	HasValue  bool     `json:"has_value,omitempty"`

	Evidence
}

func (e Entry) String() string {
	words := []string{strconv.Itoa(e.Number), quote.Line(e.Action)}
	if selector := e.text("selector"); selector != "" {
		words = append(words, quote.Shell(selector))
	}
	for _, key := range slices.Sorted(maps.Keys(e.Args)) {
		if value := quote.Clip(vars.Text(e.Args[key]), shownValueLimit); key != "selector" {
			words = append(words, quote.Line(key)+"="+quote.Shell(value))
		}
	}
	switch {
	case !e.OK:
		words = append(words, "→ failed ("+quote.Line(e.Error)+")")
	case e.moved() && e.URL != e.text("url"):
		words = append(words, "→ "+quote.Line(quote.Clip(e.URL, 2*shownValueLimit)))
	case e.Confirmation != "":
		words = append(words, "→ "+quote.Text(e.Confirmation))
	}
	return strings.Join(words, " ")
}

// set gives a key its value, and a name to each mask in that.
func (e *Entry) set(key string, value any, masks []string) {
	if e.Args[key] = value; len(masks) > 0 {
		if e.Masked == nil {
			e.Masked = map[string][]string{}
		}
		e.Masked[key] = masks
	}
}

func (e Entry) text(key string) string {
	text, _ := e.Args[key].(string)
	return text
}

// moved reports whether the action took its tab to another page, by loading one or by script.
func (e Entry) moved() bool {
	return e.URL != "" && (e.Navigated || (e.Page != "" && e.Page != e.URL))
}
