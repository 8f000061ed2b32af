package check

import (
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// ConditionFlags are what wait and assert can ask of the page, besides a state.
type ConditionFlags struct {
	Text string `placeholder:"TEXT" help:"The target, or else the page, shows this text."`
	URL  string `name:"url" placeholder:"PATTERN" help:"The URL contains this; * stands for any text."`
	JS   string `name:"js" step:"script" placeholder:"EXPR" help:"This script gives a true value."`
	Nth  *int   `placeholder:"N" help:"Take this match, from 0; negative counts from the end."`
}

// condition reads the flags. asksMore says that the verb has a check of its own, so that none of these is needed.
func (f ConditionFlags) condition(env *verb.Env, target, state string, asksMore bool) (refs.Condition, error) {
	condition := refs.Condition{State: state, Text: f.Text, URL: f.URL}
	if f.JS != "" {
		script := env.Script(f.JS)
		condition.Script = &script
	}
	if target == "" {
		if f.Text == "" && (state != "" || (f.URL+f.JS == "" && !asksMore)) {
			return condition, fault.New("bad_usage", "%s needs a target, --text, --url or --js", env.Verb.Name).WithHint("tabwire %s", env.Verb.Example)
		}
		return condition, nil
	}
	parsed, err := locator.Parse(target)
	parsed.Nth = f.Nth
	condition.Target = &parsed
	return condition, err
}
