// Package logging writes each typed command to its session's action log, with the evidence of what it brought about.
package logging

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/refs"
	"tabwire/session/actionlog"
)

// SelfLogger is a command that is logged as something else, whatever its group says.
type SelfLogger interface {
	// Log rewrites the entry, and reports whether to keep it.
	Log(env *verb.Env, command *record.Command) bool
}

// Open returns the log of the command's session.
func Open(env *verb.Env) (actionlog.Log, error) {
	return env.Pool.Bookmarks.ActionLog(env.Options.Choice().Name)
}

// Entry is a command on its way into the log.
type Entry struct {
	env      *verb.Env
	observer *observer
}

// Begin has a command mark the elements that it finds, and look around its actions. It returns nil for one that is
// not logged.
func Begin(env *verb.Env) *Entry {
	_, logsItself := env.Command.(SelfLogger)
	if env.Given == nil || (!env.Verb.Acts && !logsItself && env.Table.Logging(env.Verb) == verb.LogActions) {
		return nil
	}
	entry := &Entry{env: env, observer: &observer{}}
	env.Capture, env.Observer = &refs.Capture{}, entry.observer
	return entry
}

// End adds the command to its session's log. What it did stands, so a log that cannot be written only warns.
func (e *Entry) End(ctx context.Context, result verb.Result, failure error) {
	if e == nil {
		return
	}
	env := e.env
	command := record.Command{
		Entry: record.Entry{Action: env.Verb.Name, Traits: env.Verb.Traits, OK: failure == nil, Page: env.Capture.Page},
		Acts:  env.Verb.Acts, Given: env.Given(env), Marks: env.Capture.Marks, SecretHeaders: env.SecretHeaders,
	}
	if failure != nil {
		command.Error = fault.From(failure).Code
	}
	switch own, logsItself := env.Command.(SelfLogger); {
	case !logsItself && env.Handle != nil:
		addOutcome(env, &command, result)
		e.observer.addTo(ctx, &command, env)
	case !logsItself || !own.Log(env, &command):
		return
	}
	// An interrupted command is logged too, but a silent browser is not waited for again.
	timeout := verb.ElementTimeout
	if failure != nil && fault.From(failure).Exit == fault.ExitUnreachable {
		timeout = waits.Grace
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	if err := appendToLog(ctx, env, command); err != nil {
		fmt.Fprintln(env.Err, "note: the action was not logged: "+fault.From(err).Message)
	}
}

// appendToLog masks the credentials of earlier commands in an entry, and keeps this one's for later ones.
func appendToLog(ctx context.Context, env *verb.Env, command record.Command) error {
	log, err := Open(env)
	open := env.Pool.Attached(command.Tab)
	if err == nil && open != nil {
		command.Earlier, err = env.Pool.Entered(ctx, open)
	}
	if err != nil {
		return err
	}
	entry, entered := command.Logged(env.Secrets)
	object, err := json.Marshal(entry)
	if err == nil {
		err = log.Append(ctx, env.Secrets.Long().RedactJSON(object))
	}
	if err == nil && open != nil {
		if err := env.Pool.SaveEntered(ctx, open, entered); err != nil {
			fmt.Fprintln(env.Err, "note: the log will not know this credential if it is repeated: "+fault.From(err).Message)
		}
	}
	return err
}

func addOutcome(env *verb.Env, command *record.Command, result verb.Result) {
	command.Tab, command.Navigated = env.Handle.Tab.ID, result.Report.Navigated
	command.HasValue = result.HasValue() && (!env.Verb.Acts || env.Verb.Traits.Has(playbooks.Returns)) && env.Table.Logging(env.Verb) != verb.LogWithoutValues
	if env.Verb.Acts && env.Options.Frame == "" && result.Report.Location != nil {
		command.URL = result.Report.URL
	}
	command.Fields = result.Described
	for _, target := range result.Report.NewTabs {
		command.Opened = append(command.Opened, target.ID)
	}
	dialogs := result.Report.Dialogs
	at := slices.IndexFunc(dialogs, func(dialog tab.Dialog) bool { return dialog.Planned && dialog.Type != "alert" })
	if at >= 0 && env.DialogAnswer != nil {
		addAnswer(command, *env.DialogAnswer, dialogs[at].Message)
	}
}

func addAnswer(command *record.Command, answer tab.Answer, question string) {
	switch {
	case answer.Text != nil:
		command.Given, command.Prompt = append(command.Given, record.Arg{Name: "dialog_text", Value: *answer.Text}), question
	case answer.Accept:
		command.Given = append(command.Given, record.Arg{Name: "dialog", Value: "accept"})
	default:
		command.Given = append(command.Given, record.Arg{Name: "dialog", Value: "dismiss"})
	}
}
