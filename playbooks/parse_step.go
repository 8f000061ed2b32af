package playbooks

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

func (p *parser) steps(list *yaml.Node, prefix string) []*Step {
	if list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
		p.add(p.at(list), "wrong_type", "start each step with - action:", "steps must be a list of at least one step")
		return nil
	}
	steps := make([]*Step, 0, len(list.Content))
	for i, node := range list.Content {
		if p.full() {
			break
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
		hint := didYouMean(action.Value, p.actions(), "tabwire help    # a step can be any verb")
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
	if start, literal := AsTemplate(step.Args.Get("url")).LiteralStart(); literal && step.Verb.Name == p.navigateVerb() {
		p.book.Origins = append(p.book.Origins, AsTemplate(start))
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
		step.Fingerprint = json.RawMessage(vars.JSON(yamldoc.Convert(node, yamldoc.Scalar)))
	case name == "outline":
		step.Outline = json.RawMessage(vars.JSON(yamldoc.Convert(node, yamldoc.Scalar)))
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
		cause := fault.From(err)
		p.add(step.At, cause.Code, cause.Hint, "%s", cause.Message)
	}
}

// HasPlaceholders reports whether the value of an Arg depends on a variable.
func HasPlaceholders(tree any) (found bool) {
	vars.Leaves(tree, func(leaf any) {
		_, template := leaf.(vars.Template)
		found = found || template
	})
	return found
}

func (p *parser) condition(node *yaml.Node) *Condition {
	if !p.checkQuoted(node) {
		return nil
	}
	if node.Kind == yaml.MappingNode && p.grammar(assertAction) != nil {
		return p.pageCondition(node)
	}
	text, negated := strings.CutPrefix(node.Value, "not ")
	ref, ok := bareRef(text)
	if !ok || node.Tag == "!!bool" {
		p.add(p.at(node), "wrong_type", `write name, not name, {selector: "#id"} or {js: "vars.n > 1"}`, "a condition is %s", Predicate)
		return nil
	}
	p.use(ref.Name, node)
	return &Condition{Negated: negated, Var: ref}
}

// ConditionKeys describes a condition on the page, given the verb assert.
func ConditionKeys(assert *Verb) []Key {
	keys := slices.DeleteFunc(CommonKeys(), func(key Key) bool {
		return !slices.Contains([]string{"timeout", "session", "frame"}, key.Name)
	})
	keys = append(keys, Key{Name: "not", Type: Bool, Help: "Holds when the rest does not."})
	return withKeys(keys, assert.Keys)
}

func (p *parser) pageCondition(mapping *yaml.Node) *Condition {
	verb, before := p.grammar(assertAction).verb, len(p.list)
	condition := &Condition{Check: &Step{At: p.at(mapping), Action: assertAction, Verb: verb}}
	for key, node := range p.entries(mapping, "a condition", ConditionKeys(verb), nil) {
		if key.Name == "not" {
			condition.Negated = p.literal(key, node) == true
		} else {
			condition.Check.Args = append(condition.Check.Args, Arg{key, p.argument(key, node)})
		}
	}
	if len(p.list) == before {
		p.checkVerb(condition.Check)
	}
	return condition
}

// bareRef reads a reference with or without its braces.
func bareRef(text string) (vars.Ref, bool) {
	text = strings.TrimSpace(text)
	if ref, whole := vars.Parse(text).Whole(); whole {
		return ref, true
	}
	return vars.ParseRef(text)
}
