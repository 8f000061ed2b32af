package replay

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"tabwire/internal/fault"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Secrets fetches each reference once, and masks what it knows. Parallel runs share one.
type Secrets struct {
	Redactor *secret.Redactor
	Resolve  func(ctx context.Context, ref string) (string, error)

	mu      sync.Mutex // held while fetching, so that a keychain asks for approval once
	fetched map[string]string
}

func (s *Secrets) fetch(ctx context.Context, variable playbooks.Var) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if value, ok := s.fetched[variable.SecretRef]; ok {
		return value, nil
	}
	value, err := s.Resolve(ctx, variable.SecretRef)
	if err != nil {
		return "", s.explain(err, variable.At.String()+": "+variable.Name+": ")
	}
	if s.fetched == nil {
		s.fetched = map[string]string{}
	}
	s.fetched[variable.SecretRef] = value
	s.Redactor.Add(value)
	return value, nil
}

// Prepare masks the given secrets and fetches those that the run is sure to need, so that a missing one stops it
// before the first step. Those behind if or on_auth_required wait until they are needed.
func (s *Secrets) Prepare(ctx context.Context, book *playbooks.Playbook, given playbooks.Given) error {
	s.ConcealGiven(book, given)
	err := s.prefetch(ctx, book, given, map[*playbooks.Step]bool{})
	if missing, ok := errors.AsType[*fault.Error](err); ok && missing.Exit == fault.ExitFailed {
		missing.Exit = fault.ExitUsage // As for any missing variable: nothing was done.
	}
	return err
}

// ConcealGiven masks the values that a playbook takes for secrets.
func (s *Secrets) ConcealGiven(book *playbooks.Playbook, given playbooks.Given) {
	for _, variable := range book.Vars {
		if variable.Secret {
			s.conceal(given[variable.Name])
		}
	}
}

func (s *Secrets) prefetch(ctx context.Context, book *playbooks.Playbook, given map[string]any, seen map[*playbooks.Step]bool) error {
	for _, variable := range book.Vars {
		if _, overridden := given[variable.Name]; variable.SecretRef != "" && !overridden {
			if _, err := s.fetch(ctx, variable); err != nil {
				return err
			}
		}
	}
	for _, step := range slices.Concat(book.Steps, book.Finally) {
		if step.Invokes != nil && step.If == nil && !step.Optional && !seen[step] {
			seen[step] = true
			passed, _ := step.Args.Get("vars").(map[string]any)
			if err := s.prefetch(ctx, step.Invokes, passed, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Secrets) conceal(value any) {
	vars.Leaves(value, func(leaf any) {
		if leaf != nil {
			s.Redactor.Add(vars.Text(leaf))
		}
	})
}

func (s *Secrets) maskedJSON(value any) json.RawMessage {
	return s.Redactor.RedactJSON([]byte(vars.JSON(value)))
}

// explain returns a masked copy of an error, with a prefix that says where it happened.
func (s *Secrets) explain(err error, prefix string) *fault.Error {
	explained := *fault.From(err)
	explained.Message = prefix + s.Redactor.RedactMessage(explained.Message)
	explained.Hint = s.Redactor.RedactMessage(explained.Hint)
	return &explained
}

func (s *Secrets) maskedDrift(drift Drift) Drift {
	for _, text := range []*string{&drift.Selector, &drift.Matched, &drift.Reason} {
		*text = s.Redactor.Redact(*text)
	}
	if repair := drift.Repair; repair != nil {
		// Masked, it would match nothing; unmasked, it would put the secret in the file.
		if all := repair.Selector + string(repair.Fingerprint) + string(repair.Outline); s.Redactor.Redact(all) != all {
			drift.Repair = nil
		}
	}
	return drift
}
