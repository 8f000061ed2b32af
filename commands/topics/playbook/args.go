package playbook

import (
	"errors"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/playbooks"
)

// NameArg names a playbook.
type NameArg struct {
	Playbook string `arg:"" step:"source" help:"A file, or a name from tabwire playbook list."`
}

// VarFlags give a playbook its variables.
type VarFlags struct {
	Var  []string `sep:"none" placeholder:"NAME=VALUE" step:"-" help:"Set a variable. Repeatable."`
	Vars string   `step:"source" placeholder:"FILE" help:"Read variables from a YAML, JSON or .env file."`
}

func (f VarFlags) read(env *verb.Env, book *playbooks.Playbook) (fromFile, fromFlags playbooks.Given, err error) {
	if fromFlags, err = book.ParseAssignments(f.Var); err != nil {
		return nil, nil, err
	}
	file, err := f.readFile(env, book)
	if err == nil {
		fromFile, err = file.For(book)
	}
	return fromFile, fromFlags, err
}

func (f VarFlags) readFile(env *verb.Env, books ...*playbooks.Playbook) (playbooks.VarsFile, error) {
	if f.Vars == "" {
		return playbooks.VarsFile{}, nil
	}
	file, err := playbooks.ReadVars(f.Vars)
	warnUnused(env, f.Vars, file.Unused(books...))
	return file, err
}

// warnUnused warns of names that may be mistyped, and so would leave a default in force.
func warnUnused(env *verb.Env, path string, names []string) {
	if len(names) > 0 {
		fmt.Fprintln(env.Err, quote.Line(quote.Clip("note: the playbook does not use these from "+path+": "+strings.Join(names, ", "), 300)))
	}
}

type problemsData struct {
	Problems []playbooks.Problem `json:"problems"`
}

// problemsOf lists what is wrong with a playbook. The error itself names the first problem.
func problemsOf(err error) verb.Result {
	invalid, ok := errors.AsType[*playbooks.InvalidError](err)
	if !ok {
		return verb.Result{}
	}
	var lines []string
	for _, problem := range invalid.Problems {
		lines = append(lines, quote.Line(fmt.Sprintf("%s: %s (%s)", problem.Position, problem.Message, problem.Hint)))
	}
	if len(lines) == 1 {
		lines = nil
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: problemsData{Problems: invalid.Problems}}
}
