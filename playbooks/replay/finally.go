package replay

import (
	"cmp"
	"context"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// finally runs a playbook's finally steps after the others have ended with failure, which may be nil. Neither Ctrl-C nor
// a used-up timeout stops them; each still has its own time.
func (r *run) finally(ctx context.Context, at place, failure error) error {
	if at.path == "" {
		at.top, at.path = len(at.book.Steps)+1, playbooks.FinallyKey
	} else {
		at.path += "." + playbooks.FinallyKey
	}
	late := r.steps(context.WithoutCancel(ctx), at, at.book.Finally)
	if failure == nil || late == nil {
		return cmp.Or(failure, late)
	}
	return reportedError{
		cause:    fault.Reworded(failure, "", "; then "+fault.From(late).Message),
		ordinary: isOrdinary(failure) && isOrdinary(late), fatal: endsRun(failure) || endsRun(late),
	}
}
