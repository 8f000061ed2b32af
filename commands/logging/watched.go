package logging

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/playbooks/record"
	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/watch"
)

// Watched makes of a person's actions the entries that the same commands would have left in the log.
type Watched struct {
	Env     *verb.Env
	Watcher *watch.Watcher
	// Earlier are the credentials that the browser was given before the watch.
	Earlier []string

	lines    map[string][]string // what each tab said when it was last quiet
	before   map[*watch.Action][]string
	evidence map[*watch.Action]record.Evidence
}

// NewWatched is for one watch.
func NewWatched(env *verb.Env, watcher *watch.Watcher, earlier []string) *Watched {
	return &Watched{
		Env: env, Watcher: watcher, Earlier: earlier,
		lines: map[string][]string{}, before: map[*watch.Action][]string{}, evidence: map[*watch.Action]record.Evidence{},
	}
}

// Look gathers the evidence of an action, which may be nil, once its tab is quiet.
func (w *Watched) Look(ctx context.Context, open *tab.Tab, action *watch.Action) {
	env := w.Env.WithoutTab()
	page := env.Tabs.Page(open)
	page.ElementTimeout = verb.ElementTimeout
	if action != nil && action.Verb != "" && w.evidence[action].Confirmation == "" {
		commands, _, _ := w.commands()
		command := commands[len(commands)-1]
		env.Verb, env.Capture = env.Table.Lookup(action.Verb), &refs.Capture{Marks: command.Marks}
		if o := w.observerOf(command, action); o != nil {
			o.After(ctx, env, page, refs.Outcome{Effects: tab.Effects{Summary: inflight.Summary{Navigated: action.Navigated}}}, writesOf(action), nil)
			if !w.Watcher.Disturbed() {
				w.evidence[action] = o.Evidence
			}
		}
	}
	reading, done := withoutCapture(ctx, page)
	defer done()
	if text := textOf(reading, page, 0); !w.Watcher.Disturbed() {
		w.lines[open.ID] = text.lines
	}
}

// observerOf is nil for an action that can submit nothing. The page did not wait to be read before it, so the text
// before is what the tab had when last quiet, together with what the action's own document had at that moment.
func (w *Watched) observerOf(command record.Command, action *watch.Action) *observer {
	o := &observer{urlBefore: action.Page}
	if !o.expect(command.Traits, action.Keys, func() []string { return slices.Clone(command.Unsent.Values) }) {
		return nil
	}
	if w.before[action] == nil {
		w.before[action] = slices.Concat(w.lines[action.Tab.ID], strings.Split(action.Text, "\n"))
	}
	o.before = w.before[action]
	o.noteEcho([]string{action.Text}, nil)
	return o
}

// Entries returns one for each action so far, and the credentials that were typed.
func (w *Watched) Entries() (entries []record.Entry, entered []string) {
	_, entries, entered = w.commands()
	return entries, entered
}

func (w *Watched) commands() (commands []record.Command, entries []record.Entry, entered []string) {
	for i, action := range w.Watcher.Actions {
		command := w.commandOf(action)
		command.Number, command.Earlier = i+1, slices.Concat(w.Earlier, entered)
		if i > 0 && entries[i-1].Tab == command.Tab {
			command.Unsent = entries[i-1].Unsent
		}
		var known observer
		known.expect(command.Traits, action.Keys, func() []string { return slices.Clone(command.Unsent.Values) })
		command.AfterInput = known.AfterInput
		logged, more := command.Logged(w.Env.Secrets)
		// An entry is read as the log would give it back.
		object, _ := json.Marshal(logged)
		var entry record.Entry
		if json.Unmarshal(w.Env.Secrets.Long().RedactJSON(object), &entry) != nil {
			entry = record.Entry{Number: i + 1, Action: action.Verb, OK: true, Lacks: "it holds a secret that cannot be masked"}
		}
		commands, entries, entered = append(commands, command), append(entries, entry), append(entered, more...)
	}
	return commands, entries, entered
}

func (w *Watched) commandOf(action *watch.Action) record.Command {
	row := w.Env.Table.Lookup(action.Verb)
	command := record.Command{Acts: true, Enters: row.Enters, Entry: record.Entry{
		Action: row.Name, Traits: row.Traits, OK: true, Lacks: action.Lacks, Remark: action.Remark,
		Tab: action.Tab.ID, Page: action.Page, URL: action.URL, Navigated: action.Navigated, Opened: action.Opened,
	}}
	for key, mark := range map[string]*refs.Mark{"selector": action.Mark, "to": action.To} {
		if mark != nil {
			mark.Target = locator.Locator{Source: mark.Selector}
			command.Marks, command.Given = append(command.Marks, *mark), append(command.Given, record.Arg{Name: key, Syntax: vars.Selector, Value: mark.Selector})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(action.Keys)) {
		arg := record.Arg{Name: key, Value: action.Keys[key], Typed: key == "value" || key == "key"}
		if items, isList := arg.Value.([]any); isList {
			texts := make([]string, len(items))
			for i, item := range items {
				texts[i] = vars.Text(item)
			}
			arg.Value = texts
		}
		if key == "url" {
			arg.Syntax = vars.URL
		}
		command.Given = append(command.Given, arg)
	}
	if len(action.Files) > 0 {
		command.Given = append(command.Given, record.Arg{Name: "file", Syntax: vars.Source, Value: action.Files})
	}
	if asked := action.Dialog; asked != nil {
		answer := tab.Answer{Accept: asked.Accepted}
		if asked.Type == "prompt" && asked.Accepted {
			answer.Text = &asked.Text
		}
		addAnswer(&command, answer, asked.Message)
	}
	answers := observer{Evidence: w.evidence[action]}
	answers.Wrote, answers.Refused = false, nil
	answers.addAnswers(writesOf(action), action.Status)
	command.Evidence = answers.Evidence
	return command
}

// writesOf leaves out what the page sent on its way out, as for a command.
func writesOf(action *watch.Action) []inflight.Write {
	return inflight.WithoutBeacons(slices.Clone(action.Writes), action.Mark != nil && action.Mark.Traits.Role == "link")
}
