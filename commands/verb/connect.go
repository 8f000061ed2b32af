package verb

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"tabwire/cdp/request"
	"tabwire/internal/fault"
	"tabwire/session"
)

// OpenTab connects to the tab that the flags pick. That is never slow unless something is wrong, or a person is asked.
func (e *Env) OpenTab(ctx context.Context, timeout time.Duration) (session.Handle, error) {
	reaching, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	handle, err := e.Pool.Open(reaching, e.Options.Choice())
	if fault.Is(err, "awaiting_approval") {
		asking, cancel := context.WithTimeout(ctx, max(approvalTimeout, time.Duration(e.Options.Timeout)))
		defer cancel()
		return e.Pool.Open(asking, e.Options.Choice())
	}
	return handle, err
}

// readConnectionFlags checks the global flags that have a syntax of their own.
func (e *Env) readConnectionFlags() (err error) {
	if _, err = connectionHeader(e.Options.CDPHeader); err == nil {
		e.Allowed, err = e.Options.allowed()
	}
	return err
}

// prepareTab applies what holds for every command on a tab.
func (e *Env) prepareTab(ctx context.Context, handle session.Handle) error {
	if usual := time.Now().Add(LongTimeout); e.awaitsApproval && usual.Before(e.Deadline) {
		e.Deadline = usual
	}
	if err := e.refuseIfOutside(ctx, handle); err != nil {
		return err
	}
	if e.Verb.Bare {
		return nil
	}
	if err := e.enforceAllowlist(ctx, handle.Tab); err != nil {
		return err
	}
	if err := e.applyRoutes(ctx, handle.Tab); err != nil {
		return err
	}
	return e.emulate(ctx, handle)
}

func (p *Process) notePrompt() {
	fmt.Fprintln(p.Err, "waiting for you to press Allow in the browser. It asks once for each tabwire process: "+
		"batch, pipe and replay need one approval for all their steps, and a managed profile (no --cdp) needs none")
}

// connectionHeader reads the values of --cdp-header. Its error does not repeat them.
func connectionHeader(lines []string) (http.Header, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	header, err := request.ParseHeaders(lines)
	if err != nil {
		return nil, fault.New("bad_header", "--cdp-header takes one header as Name: value").
			WithHint("--cdp-header 'Authorization: Bearer TOKEN'")
	}
	return header, nil
}
