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
	platform := runtime.GOOS + "/" + runtime.GOARCH
	return verb.Result{
		Text:  "tabwire " + version.Number + " " + platform,
		Data:  versionData{Version: version.Number, Platform: platform, Go: runtime.Version()},
		Value: version.Number,
	}, nil
}
