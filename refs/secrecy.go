package refs

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/script"
)

// expectSecretOp marks a field as secret, unless the secret may not come there, and returns the document's origin.
const expectSecretOp script.Op[secretArgs, string] = "keys.expectSecret"

type secretArgs struct {
	Ref      int      `json:"ref,omitempty"`
	Origins  []string `json:"origins,omitempty"`
	Confined bool     `json:"confined"`
}

// Secrecy says that what a command is about to enter is a secret.
type Secrecy struct {
	// Confined says that it may go to Origins and nowhere else, as a playbook's secrets may.
	Confined bool
	Origins  []string
}

// Allows fails unless the secret may go to an origin.
func (s *Secrecy) Allows(origin string) error {
	if s == nil || !s.Confined || slices.Contains(s.Origins, origin) {
		return nil
	}
	named := "names none"
	if len(s.Origins) > 0 {
		named = "names only " + strings.Join(s.Origins, ", ")
	}
	if origin == "" || origin == "null" {
		origin = "a page without an origin"
	}
	return fault.New("origin_not_allowed", "a secret would go to %s, and the playbook %s", quote.Line(origin), named).
		WithHint("if you trust it with the secret, add it to the playbook's origins")
}

// CheckSecretOrigin checks that the command's secret, if it has one, may go to this frame's document. A field that is to take
// it is never shown again.
func (f *Frame) CheckSecretOrigin(ctx context.Context, field *Element) error {
	if f.page.Secrecy == nil {
		return nil
	}
	args := secretArgs{Origins: f.page.Secrecy.Origins, Confined: f.page.Secrecy.Confined}
	if field != nil {
		args.Ref = int(field.Ref)
	}
	origin, err := expectSecretOp.Call(ctx, f, args)
	if err != nil {
		return err
	}
	return f.page.Secrecy.Allows(origin)
}
