package playbooks

import (
	"encoding/json"
	"maps"
	"strconv"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

func (p *parser) steps(list *yaml.Node, prefix string) []*Step {
	if list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
		p.add(p.at(list), "wrong_type", "start each step with - action:", "steps must be a list of at least one step")
		return nil
	}
	steps := make([]*Step, 0, len(list.Content))
	var atStart map[string]bool
	if prefix == "" && len(p.chain) == 1 {
		atStart = maps.Clone(p.defined)
	}
	for i, node := range list.Content {
		if p.full() {
			break
		}
		if atStart != nil && i+1 == p.library.FirstStep {
			p.setEarlier, p.defined = p.defined, atStart
		}
		if step := p.step(node, prefix+strconv.Itoa(i+1)); step != nil {
			steps = append(steps, step)
		}
	}
	return steps
}

func (p *parser) step(mapping *yaml.Node, number string) *Step {
	action := yamldoc.Get(mapping, "action")
	if action == nil {
		p.add(p.at(mapping), "missing_key", "write it as {action: click, selector: ...}", "a step needs the key action")
		return nil
	}
	known := p.grammar(action.Value)
	if known == nil {
		hint := didYouMean(action.Value, Actions(p.library.Catalog), "tabwire help    # a step can be any verb")
		p.add(p.at(action), "unknown_action", hint, "unknown action %q", action.Value)
		return nil
	}
	before := len(p.list)
	step := &Step{At: p.at(mapping), Number: number, Action: action.Value, Verb: known.verb}
	for key, node := range p.entries(mapping, step.Action, known.keys, func(name string) bool { return name == "action" }) {
		p.stepKey(step, key, node)
	}
	if len(p.list) == before {
		p.checkVerb(step)
		p.control(step, mapping)
	}
	if step.Output != "" {
		p.defined[step.Output] = true
	}
	if start, literal := asTemplate(step.Args.Get("url")).LiteralStart(); literal && step.Verb.Name == p.navigateVerb() {
		p.book.Origins = append(p.book.Origins, asTemplate(start))
	}
	return step
}

func (p *parser) stepKey(step *Step, key *Key, node *yaml.Node) {
	switch name := key.Name; {
	case key.Type == StepList, key.Type == Predicate && name == "until":
		// They are read after the step's other keys, which may define variables for them.
	case key.Type == Predicate:
		step.If = p.condition(node)
	case key.Type == Name && name == "output":
		step.Output = p.name(node)
	case key.Type == Name:
		step.Args = append(step.Args, Arg{key, p.name(node)})
	case name == "fingerprint":
		step.Fingerprint = asJSON(node)
	case name == "outline":
		step.Outline = asJSON(node)
	case name == "note":
		step.Note, _ = p.literal(key, node).(string)
	case name == "retry":
		if step.Retry, _ = p.literal(key, node).(int); step.Retry < 0 {
			p.add(p.at(node), "wrong_type", "give the number of further tries", "retry cannot be negative")
		}
	case name == "optional":
		step.Optional = p.literal(key, node) == true
	case name == "stop_on_failure":
		step.KeepGoing = new(p.literal(key, node) == false)
	case name == "on_auth_required":
		p.login(step, node)
	case name == "items" && step.Verb.Name == ForEach:
		step.Args = append(step.Args, Arg{key, p.items(key, node)})
	default:
		step.Args = append(step.Args, Arg{key, p.argument(key, node)})
	}
}

func asJSON(node *yaml.Node) json.RawMessage {
	return json.RawMessage(vars.JSON(yamldoc.Convert(node, yamldoc.Scalar)))
}

// checkVerb lets the verb judge a step that has no placeholders.
func (p *parser) checkVerb(step *Step) {
	if step.Verb.Check == nil {
		return
	}
	values := Values{}
	for _, arg := range step.Args {
		if HasPlaceholders(arg.Value) {
			return
		}
		if step.Verb.Key(arg.Key.Name) != nil {
			values[arg.Key.Name], _ = arg.Key.Convert(arg.Value) // Its type was checked when it was read.
		}
	}
	if err := step.Verb.Check(values); err != nil {
		p.addError(step.At, err)
	}
}
