package replay

import (
	"cmp"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// prepare fills in a step's variables.
func (r *run) prepare(at place, step *playbooks.Step) (Call, error) {
	call := Call{
		Verb: step.Verb, Values: make(playbooks.Values, len(step.Args)), WantsValue: step.Output != "",
		Origins: at.origins, Renewable: at.renewable, Outline: step.Outline, CompareOutline: r.CompareOutline,
	}
	for _, arg := range step.Args {
		if arg.Key.Type == playbooks.Any {
			continue // The control steps resolve these themselves, to keep track of which parts are secret.
		}
		filled, err := at.fill(arg, step.Args)
		if err != nil {
			return Call{}, err
		}
		if call.Values[arg.Key.Name] = filled.Value; filled.Secret {
			call.Secrets = append(call.Secrets, arg.Key.Name)
		}
		if filled.FromPage && arg.Key.Syntax == vars.URL {
			call.PageURLs = append(call.PageURLs, arg.Key.Name)
		}
	}
	for _, name := range []string{"session", "frame"} {
		if call.Values[name] != nil && strings.TrimSpace(call.Values.Text(name)) == "" {
			return Call{}, fault.EmptyChoice(name)
		}
	}
	call.Session = cmp.Or(call.Values.Text("session"), at.session)
	call.Frame = cmp.Or(call.Values.Text("frame"), at.frame)
	call.Timeout = call.Values.Duration("timeout")
	for _, name := range []string{"session", "frame", "timeout"} {
		delete(call.Values, name)
	}
	// A fingerprint describes the element that was recorded, which is not the one that a variable picks.
	if !playbooks.HasPlaceholders([]any{step.Args.Get("selector"), step.Args.Get("text"), step.Args.Get("nth")}) {
		call.Fingerprint = step.Fingerprint
	}
	if step.Verb.Key("auth") != nil && call.Values["auth"] == nil && at.book.Auth != "" {
		call.Values["auth"] = at.book.Auth
	}
	at.giveScriptVars(&call)
	return call, nil
}

// fill gives one of a step's args its value.
func (a *activation) fill(arg playbooks.Arg, args playbooks.Args) (vars.Binding, error) {
	key, syntax := arg.Key, arg.Key.Syntax
	_, isTemplate := arg.Value.(vars.Template)
	if syntax == vars.Body {
		syntax = vars.BodyOf(a.headers(args))
	}
	textSyntax := syntax
	if key.Syntax == vars.Body && !isTemplate {
		textSyntax = vars.Plain // A mapping is encoded as a whole.
	}
	bound, err := a.scope.Resolve(arg.Value, textSyntax)
	if err != nil {
		return vars.Binding{}, err
	}
	if fields, isMapping := bound.Value.(map[string]any); isMapping && syntax == vars.FormBody {
		bound.Value = vars.EncodeForm(fields)
	}
	if bound.Value, err = key.Convert(bound.Value); err != nil {
		return vars.Binding{}, fault.New("wrong_type", "%w", err).WithHint("check the variable's value")
	}
	text, isText := bound.Value.(string)
	switch {
	case key.Syntax == vars.URL && isText:
		if bound.Value = vars.JoinURL(a.baseURL(), text); bound.Value != text {
			bound.Inherit(a.scope[playbooks.BaseURLVar])
		}
	case key.Syntax == vars.SecretRef && isTemplate:
		bound.Value = playbooks.Secret(text)
	}
	bound.Secret = bound.Secret || key.Syntax == vars.SecretRef
	return bound, nil
}

func (a *activation) headers(args playbooks.Args) (lines []string) {
	for _, arg := range args {
		if arg.Key.Name == "header" {
			filled, _ := a.fill(arg, nil) // A failure is reported in the header's own turn.
			lines, _ = filled.Value.([]string)
		}
	}
	return lines
}

// giveScriptVars hands JavaScript its variables. The page can watch a script run, so a secret goes only where it is named.
func (a *activation) giveScriptVars(call *Call) {
	for _, key := range call.Verb.Keys {
		script := call.Values.Text(key.Name)
		if key.Syntax != vars.Script || (!strings.Contains(script, "vars") && call.Values["file"] == nil) {
			continue
		}
		named := vars.NamedIn(script)
		call.ScriptVars = make(map[string]any, len(a.scope))
		for name, bound := range a.scope {
			if bound.Secret && !slices.Contains(named, name) {
				continue
			}
			if call.ScriptVars[name] = bound.Value; bound.Secret && !slices.Contains(call.Secrets, key.Name) {
				call.Secrets = append(call.Secrets, key.Name)
			}
		}
	}
}
