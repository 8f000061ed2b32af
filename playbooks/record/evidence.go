package record

import (
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/refs/forms"
)

// Of the values that wait to be submitted, an entry keeps the latest few that a page might show again.
const (
	unsentKept     = 10
	longestUnsent  = 80
	shortestEchoed = 3
	// Input that this many buttons and links did not submit is taken to be abandoned, so that later clicks stay quick.
	abandonedAfter = 3
)

// Evidence is what an action was seen to bring about. What it says of the page held afterwards, and did not before.
type Evidence struct {
	// Confirmation is a message that reads like one, and Shown any other text that came up.
	Confirmation string `json:"confirmation,omitempty"`
	Shown        string `json:"shown,omitempty"`
	// Echo is a value that was typed, and that the page now shows outside its field.
	Echo string `json:"echo,omitempty"`
	// Gone is a selector of the element acted on, which is no longer shown.
	Gone string `json:"gone,omitempty"`
	// LoggedIn says that a password was sent, and that the page offers to log out.
	LoggedIn bool `json:"logged_in,omitempty"`

	// Wrote says that the site took a write, and Refused has the statuses from 400 to 499 that it answered with,
	// and 0 if the page left without the answer.
	Wrote   bool  `json:"wrote,omitempty"`
	Refused []int `json:"refused,omitempty"`

	// AfterInput says that fields had been set and not yet submitted.
	AfterInput bool   `json:"after_input,omitempty"`
	Unsent     Unsent `json:"unsent,omitzero"`
}

// Unsent is the input that is still not submitted after an action. Each entry hands it on to the next.
type Unsent struct {
	// Values has each field's value, a mask for a secret, or else "".
	Values []string `json:"values,omitempty"`
	// Presses counts the buttons and links that were clicked since the last was set.
	Presses int `json:"presses,omitempty"`
}

// Submits reports an action that is told to submit, given its keys. A click may do so too.
func Submits(verb playbooks.Traits, keys map[string]any) bool {
	key := strings.ToLower(vars.Text(keys["key"]))
	switch {
	case verb.Has(playbooks.PressesKey):
		return strings.HasSuffix(key, "enter") || strings.HasSuffix(key, "return")
	case verb.Has(playbooks.Types):
		return strings.ContainsAny(vars.Text(keys["value"]), "\r\n")
	}
	return keys["submit"] != nil && keys["submit"] != false
}

// TypedValues lists what an action with these keys enters, as far as a page might show it again.
func TypedValues(keys map[string]any) (values []string) {
	fields, _ := keys["fields"].([]string)
	for _, field := range fields {
		_, value, _ := forms.CutEntry(field)
		values = append(values, value)
	}
	if value, isText := keys["value"].(string); isText {
		values = append(values, strings.TrimSpace(value))
	}
	return slices.DeleteFunc(values, func(value string) bool {
		return len(value) < shortestEchoed || len(value) > longestUnsent || strings.Contains(value, secret.Mask) || strings.Contains(value, "\n")
	})
}

// maskEvidence drops the evidence that holds a secret, and notes what is unsent now that the entry's own are masked.
func (c Command) maskEvidence(entry *Entry, m *masker) {
	if c.Enters && c.OK {
		unnamed := ""
		if entry.Masked != nil || entry.Args["secret"] != nil || entry.Args["totp"] != nil {
			unnamed = secret.Mask
		}
		values := slices.Concat(entry.Unsent.Values, TypedValues(entry.Args), []string{unnamed})
		entry.Unsent = Unsent{Values: values[max(len(values)-unsentKept, 0):]}
	}
	if c.Traits.Has(playbooks.Clicks) && entry.Fingerprint != nil && slices.Contains([]string{"button", "link"}, entry.Fingerprint.Role) && entry.AfterInput {
		entry.Unsent.Presses++
	}
	if !slices.Contains(entry.Unsent.Values, entry.Echo) {
		entry.Echo = ""
	}
	for _, text := range []*string{&entry.Confirmation, &entry.Shown, &entry.Echo} {
		if m.redact(*text) != *text {
			*text = ""
		}
	}
	if m.selector(entry.Gone) != entry.Gone {
		entry.Gone = ""
	}
	// An autosave is a write too, so only a press can have sent the fields.
	pressed := c.Traits.Has(playbooks.Clicks) || Submits(c.Traits, entry.Args)
	if entry.moved() || entry.Unsent.Presses >= abandonedAfter || (pressed && (entry.Wrote || entry.Confirmation+entry.Echo != "")) {
		entry.Unsent = Unsent{}
	}
}
