package verb

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/playbooks/record"
	"tabwire/refs"
	"tabwire/refs/view"
	"tabwire/session/actionlog"
)

// Logging says what the action log keeps of a group's verbs.
type Logging int

const (
	// LogAll keeps every command that reached a tab.
	LogAll Logging = iota
	// LogWithoutValues is for checks, whose answers are no output of a task.
	LogWithoutValues
	// LogActions leaves out what is no part of a task: a look that only the reader needed, and tabwire's own affairs.
	LogActions
)

// SelfLogger is a command that is logged as something else, whatever its group says.
type SelfLogger interface {
	// Log rewrites the entry, and reports whether to keep it.
	Log(env *Env, command *record.Command) bool
}

// Logging says what the action log keeps of a verb.
func (t Table) Logging(row *Verb) Logging {
	group, _ := t.find(row.Name)
	return group.Logs
}

// ActionLog is the log of the command's session.
func (e *Env) ActionLog() (actionlog.Log, error) {
	return e.Pool.Bookmarks.ActionLog(e.Options.Choice().Name)
}

// beginCapture has a recorded step find its own element, and any other command that is logged mark those that it finds.
func (e *Env) beginCapture(call Invocation) error {
	if e.Step != nil && e.Step.Fingerprint != nil {
		recall, err := e.Step.recall()
		if recall != nil {
			e.capture = &refs.Capture{Recall: recall}
		}
		return err
	}
	_, logsItself := call.Command.(SelfLogger)
	if call.Given != nil && (e.Verb.Acts || logsItself || e.Table.Logging(e.Verb) != LogActions) {
		e.capture, e.witness = &refs.Capture{}, &witness{given: call.Given}
	}
	return nil
}

func (e *Env) endCapture(ctx context.Context, call Invocation, result Result, failure error) {
	switch {
	case e.capture == nil:
	case e.capture.Recall != nil:
		e.reportDrift(e.capture.Recall)
	default:
		e.log(ctx, call, result, failure)
	}
}

// log adds a command to its session's log. What the command did stands, so a log that cannot be written only warns.
func (e *Env) log(ctx context.Context, call Invocation, result Result, failure error) {
	command := record.Command{
		Entry: record.Entry{Action: e.Verb.Name, OK: failure == nil, Page: e.capture.Page},
		Acts:  e.Verb.Acts, Given: call.Given(e), Marks: e.capture.Marks, SecretHeaders: e.secretHeaders,
	}
	if failure != nil {
		command.Error = fault.From(failure).Code
	}
	switch own, logsItself := call.Command.(SelfLogger); {
	case !logsItself && e.Handle != nil:
		e.addOutcome(&command, result)
		e.witness.addTo(ctx, &command, e)
	case !logsItself || !own.Log(e, &command):
		return
	}
	// An interrupted command is logged too, but a silent browser is not waited for again.
	timeout := ElementTimeout
	if failure != nil && fault.From(failure).Exit == fault.ExitUnreachable {
		timeout = reportGrace
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	if err := e.appendToLog(ctx, command); err != nil {
		fmt.Fprintln(e.Err, "note: the action was not logged: "+fault.From(err).Message)
	}
}

// appendToLog masks the credentials of earlier commands in an entry, and keeps this one's for later ones.
func (e *Env) appendToLog(ctx context.Context, command record.Command) error {
	log, err := e.ActionLog()
	open := e.Pool.Attached(command.Tab)
	if err == nil && open != nil {
		command.Earlier, err = e.Pool.Entered(ctx, open)
	}
	if err != nil {
		return err
	}
	entry, entered := command.Logged(e.Secrets)
	object, err := json.Marshal(entry)
	if err == nil {
		err = log.Append(ctx, e.Secrets.Long().RedactJSON(object))
	}
	if err == nil && open != nil {
		if err := e.Pool.NoteEntered(ctx, open, entered); err != nil {
			fmt.Fprintln(e.Err, "note: the log will not know this credential if it is repeated: "+fault.From(err).Message)
		}
	}
	return err
}

func (e *Env) addOutcome(command *record.Command, result Result) {
	command.Tab, command.Navigated = e.Handle.Tab.ID, result.Data["navigated"] == true
	command.HasValue = result.Value != nil && (!e.Verb.Acts || (e.Verb.Name == "eval" && result.Text != "undefined")) && e.Table.Logging(e.Verb) != LogWithoutValues
	if e.Verb.Acts && e.Options.Frame == "" {
		command.URL, _ = result.Data["url"].(string)
	}
	command.Fields, _ = result.Data["fields"].([]view.Control)
	opened, _ := result.Data["new_tabs"].([]cdp.Target)
	for _, target := range opened {
		command.Opened = append(command.Opened, target.ID)
	}
	dialogs, _ := result.Data["dialogs"].([]tab.Dialog)
	at := slices.IndexFunc(dialogs, func(dialog tab.Dialog) bool { return dialog.Planned && dialog.Type != "alert" })
	switch answer := e.answer; {
	case at < 0 || answer == nil:
	case answer.Text != nil:
		command.Given, command.Prompt = append(command.Given, record.Arg{Name: "dialog_text", Value: *answer.Text}), dialogs[at].Message
	case answer.Accept:
		command.Given = append(command.Given, record.Arg{Name: "dialog", Value: "accept"})
	default:
		command.Given = append(command.Given, record.Arg{Name: "dialog", Value: "dismiss"})
	}
}
