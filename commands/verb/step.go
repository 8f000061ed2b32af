package verb

import (
	"strings"

	"tabwire/cdp/intercept"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
)

// Step is the playbook step that a command is running as.
type Step struct {
	replay.Call

	// Drift is for the command to add to, where the page differs from the recording.
	Drift []replay.Drift

	// Discards says that the page may be left although it asks "Leave site?".
	Discards bool

	// ReachedTab says afterwards whether the command got as far as its tab.
	ReachedTab bool
	// Wrote says afterwards whether its action sent a write to the site, and Navigated whether it left its page.
	Wrote, Navigated bool
	// RefusedWith is the HTTP status that failed it, if one did.
	RefusedWith int
	// SessionSuffix makes the sessions that a parallel worker names its own.
	SessionSuffix string
	// Routes are those of the playbook's run.
	Routes *intercept.Routes
}

// StepScheme stands in for a secret that a variable holds, so that no value is ever read as a reference.
const StepScheme = "step://"

// Secret returns the secret that a variable gave in place of a reference. The step may be nil.
func (s *Step) Secret(ref string) (value string, given bool) {
	key, standsIn := strings.CutPrefix(ref, StepScheme)
	if s == nil || !standsIn {
		return "", false
	}
	held, given := s.Values[key].(playbooks.Secret)
	return string(held), given
}
