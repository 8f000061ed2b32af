package commands

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
)

// release is set by the linker for an archive. Other builds take their version from the checkout.
var release string

type versionCommand struct{}

func ownVersion() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	return cmp.Or(release, built, "dev")
}

func (*versionCommand) Run(context.Context, *Env) (Result, error) {
	version, platform := ownVersion(), runtime.GOOS+"/"+runtime.GOARCH
	return Result{
		Text:  "tabwire " + version + " " + platform,
		Data:  Data{"version": version, "platform": platform, "go": runtime.Version()},
		Value: version,
	}, nil
}
