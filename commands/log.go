package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/refs/view"
	"tabwire/session/actionlog"
)

// isLogged leaves out what is no part of a task: a look that only the reader needed, and tabwire's own affairs.
// The lines of a batch are logged one by one, and a playbook as a whole.
func isLogged(verb *Verb) bool {
	looks := slices.Concat(lookVerbs, tabVerbs, browserVerbs, batchVerbs, playbookVerbs, recordVerbs)
	return verb.Acts || verb.Name == "replay" || !isAmong(looks, verb)
}

func isAmong(verbs []Verb, verb *Verb) bool {
	return slices.ContainsFunc(verbs, func(each Verb) bool { return each.Name == verb.Name })
}

func (e *Env) actionLog() (actionlog.Log, error) {
	return actionlog.Open(e.Pool.Bookmarks, e.Options.Choice().Name)
}

// openNotes has a recorded step find its own element, and any other command that is logged mark those that it finds.
func (e *Env) openNotes(call Invocation) error {
	if e.Step != nil && e.Step.Fingerprint != nil {
		recall, err := e.Step.recall()
		e.notes = &refs.Notes{Recall: recall}
		return err
	}
	if call.fields != nil && isLogged(e.Verb) {
		e.notes = &refs.Notes{}
	}
	return nil
}

func (e *Env) closeNotes(ctx context.Context, call Invocation, result Result, failure error) {
	switch {
	case e.notes == nil:
	case e.notes.Recall != nil:
		e.reportDrift(e.notes.Recall)
	default:
		e.log(ctx, call, result, failure)
	}
}

// log adds a command to its session's log. What the command did stands, so a log that cannot be written only warns.
func (e *Env) log(ctx context.Context, call Invocation, result Result, failure error) {
	command := record.Command{
		Entry: record.Entry{Action: e.Verb.Name, OK: failure == nil, Page: e.notes.Page},
		Acts:  e.Verb.Acts, Given: e.givenArgs(call.fields), Marks: e.notes.Marks, Seen: result.seen,
	}
	if failure != nil {
		command.Error = fault.From(failure).Code
	}
	if replayed, ok := call.Command.(*replayCommand); ok {
		if replayed.DryRun {
			return
		}
		e.asInvoke(&command, replayed)
	} else if e.handle == nil {
		return
	} else {
		e.addOutcome(&command, result)
	}
	object, err := json.Marshal(command.Logged(e.Secrets))
	var log actionlog.Log
	if err == nil {
		log, err = e.actionLog()
	}
	if err == nil {
		// An interrupted command is logged too.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), elementTimeout)
		defer cancel()
		err = log.Append(ctx, e.Secrets.RedactJSON(object))
	}
	if err != nil {
		fmt.Fprintln(e.Err, "note: the action was not logged: "+fault.From(err).Message)
	}
}

// givenArgs reads a command's arguments and flags back from the grammar that parsed them.
func (e *Env) givenArgs(fields []*kong.Value) (args []record.Arg) {
	for _, field := range fields {
		key := describeKey(field)
		value := plainValue(field.Target)
		// The tab and a dialog's answer are logged as they turned out, not as they were asked for.
		if (!field.Set && field.Target.IsZero()) || value == nil || (field.Flag != nil && isGlobalFlag(field.Name)) || (field.HasDefault && fmt.Sprint(value) == field.Default) {
			continue
		}
		if address, isText := value.(string); isText && key.Syntax == vars.URL && (e.Verb.Name == "goto" || e.Verb.Name == "new") {
			value, _ = tab.Address(address)
		}
		free := key.Syntax == "" && key.Type == playbooks.Text && len(key.Enum) == 0
		typed := free && (key.Name == "value" || (e.Verb.Acts && field.Flag == nil))
		args = append(args, record.Arg{Name: key.Name, Syntax: key.Syntax, Value: value, Typed: typed})
	}
	if e.Options.Frame != "" {
		args = append(args, record.Arg{Name: "frame", Value: e.Options.Frame})
	}
	if e.Options.Frame != "" && e.Options.First {
		args = append(args, record.Arg{Name: "first", Value: true})
	}
	if timeout := time.Duration(e.Options.Timeout); timeout > elementTimeout {
		args = append(args, record.Arg{Name: "timeout", Value: timeout.String()})
	}
	return args
}

// plainValue is a field's value as a step would hold it, or nil.
func plainValue(field reflect.Value) any {
	switch value := field.Interface().(type) {
	case Duration:
		return time.Duration(value).String()
	case PointFlag:
		if value.Point == nil {
			return nil
		}
		return value.String()
	}
	switch field.Kind() {
	case reflect.Pointer:
		if field.IsNil() {
			return nil
		}
		return plainValue(field.Elem())
	case reflect.Slice:
		items := make([]string, field.Len())
		for i := range items {
			items[i] = fmt.Sprint(plainValue(field.Index(i)))
		}
		return items
	case reflect.String:
		return field.String()
	case reflect.Struct:
		return fmt.Sprint(field.Interface())
	}
	return field.Interface()
}

func (e *Env) addOutcome(command *record.Command, result Result) {
	command.Tab, command.Navigated = e.handle.Tab.ID, result.Data["navigated"] == true
	command.HasValue = result.Value != nil && (!e.Verb.Acts || (e.Verb.Name == "eval" && result.Text != "undefined")) && !isAmong(checkVerbs, e.Verb)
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
	switch answer := e.plannedAnswer(); {
	case at < 0 || answer == nil:
	case answer.Text != nil:
		command.Given, command.Prompt = append(command.Given, record.Arg{Name: "dialog_text", Value: *answer.Text}), dialogs[at].Message
	case answer.Accept:
		command.Given = append(command.Given, record.Arg{Name: "dialog", Value: "accept"})
	default:
		command.Given = append(command.Given, record.Arg{Name: "dialog", Value: "dismiss"})
	}
}

// asInvoke logs a replay as the step that runs the same playbook from another.
func (e *Env) asInvoke(command *record.Command, replayed *replayCommand) {
	book := replayed.Playbook
	if info, err := os.Stat(book); err == nil && !info.IsDir() {
		book, _ = filepath.Abs(book)
	}
	command.Action, command.Given = playbooks.Invoke, []record.Arg{{Name: "playbook", Value: book}}
	if len(replayed.Var) > 0 {
		command.Given = append(command.Given, record.Arg{Name: "vars", Value: replayed.Var})
	}
	if replayed.Vars != "" || replayed.Each != "" {
		command.Lacks = "invoke takes no file of variables or rows"
	}
	bookmark, _ := e.Pool.Bookmarks.Load(e.Options.Choice().Name) // Without one, the entry just names no tab.
	command.Tab = bookmark.TabID
}
