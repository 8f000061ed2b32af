package script

import (
	"embed"
	"strings"
)

//go:embed dist
var dist embed.FS

// Core is the bundle that each document gets first. The others share its state, and are sent on first need.
const Core = "core"

// Bundle returns the script that installs a bundle in a world, or "" if there is none of that name.
func Bundle(name string) string { return read("dist/" + name + ".js") }

// Bundles names them all.
func Bundles() (names []string) {
	files, _ := dist.ReadDir("dist")
	for _, file := range files {
		if name, isBundle := strings.CutSuffix(file.Name(), ".js"); isBundle {
			names = append(names, name)
		}
	}
	return names
}

// PageFunction returns a function of js/page, which is sent by itself.
func PageFunction(name string) string { return read("dist/page/" + name + ".js") }

// World is the name of the isolated world. It changes with the bundles, so that two versions never meet in one.
func World() string { return "tabwire-" + read("dist/checksum") }

func read(path string) string {
	source, _ := dist.ReadFile(path)
	return strings.TrimSpace(string(source))
}
