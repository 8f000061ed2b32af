package help

import (
	"context"
	"runtime"

	"tabwire/commands/verb"
	"tabwire/internal/version"
)

type versionCommand struct{}

type versionData struct {
	Version  string `json:"version"`
	Platform string `json:"platform"`
	Go       string `json:"go"`
}

func (*versionCommand) Run(context.Context, *verb.Env) (verb.Result, error) {
	own, platform := version.Own(), runtime.GOOS+"/"+runtime.GOARCH
	return verb.Result{
		Text:  "tabwire " + own + " " + platform,
		Data:  versionData{Version: own, Platform: platform, Go: runtime.Version()},
		Value: own,
	}, nil
}
