// Package player runs a playbook's steps as commands of this process, each on the tab that it names.
package player

import (
	"context"

	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
)

// Library is where playbooks are looked up.
func Library(env *verb.Env) playbooks.Library {
	return playbooks.Library{Catalog: grammar.Catalog{Table: env.Table}, Project: playbooks.ProjectFolder, User: env.Home.Path("playbooks"), Warnings: env.Err}
}

// Secrets fetches a playbook's secrets, and masks them in all that the process prints.
func Secrets(env *verb.Env) *replay.Secrets {
	return &replay.Secrets{Redactor: env.Secrets, Resolve: secret.Resolve}
}

// Run runs a playbook on the command's tab and prints nothing, for a verb that has one to run.
func Run(ctx context.Context, env *verb.Env, book *playbooks.Playbook, given playbooks.Given) (replay.Report, error) {
	tabs, err := NewTabs(ctx, env)
	if err != nil {
		return replay.Report{}, err
	}
	return replay.Runner{Executor: NewExecutor(tabs), Secrets: Secrets(env)}.Run(ctx, book, given)
}
