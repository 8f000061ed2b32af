package help

import (
	"context"
	"runtime"

	"tabwire/commands/verb"
	"tabwire/internal/version"
)

type versionCommand struct{}

func (*versionCommand) Run(context.Context, *verb.Env) (verb.Result, error) {
	own, platform := version.Own(), runtime.GOOS+"/"+runtime.GOARCH
	return verb.Result{
		Text:  "tabwire " + own + " " + platform,
		Data:  verb.Data{"version": own, "platform": platform, "go": runtime.Version()},
		Value: own,
	}, nil
}
