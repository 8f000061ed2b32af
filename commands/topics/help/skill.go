package help

import (
	"context"
	"strings"

	"tabwire/commands/topics/help/skill"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
)

type skillCommand struct{}

type skillData struct {
	Text string `json:"text"`
}

func (*skillCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	return verb.Result{Text: strings.TrimSpace(env.Guide), Data: skillData{Text: env.Guide}, Value: env.Guide}, nil
}

type skillInstallCommand struct {
	Where string `arg:"" optional:"" step:"path" placeholder:"claude|codex|cursor|opencode|DIR" help:"An agent, or a folder of skills (default: each of these agents that this user has, else claude)."`
}

type installData struct {
	Paths []string `json:"paths"`
}

func (c *skillInstallCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	folders, err := skill.Folders(c.Where)
	if err != nil {
		return verb.Result{}, err
	}
	var lines, paths []string
	for _, folder := range folders {
		var path, earlier string
		if path, earlier, err = skill.Install(env.Guide, folder); err != nil {
			break
		}
		paths, lines = append(paths, path), append(lines, "wrote "+quote.Line(path))
		if earlier != "" {
			lines = append(lines, "kept the earlier one as "+quote.Line(earlier))
		}
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: installData{Paths: paths}, Value: paths}, err
}
