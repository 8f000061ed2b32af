package state

import "tabwire/cdp/share"

// AddReadingScripts names those that a read-only share may run, so that a login can be saved through one.
func AddReadingScripts(reading share.Scripts) {
	for _, name := range []string{"dump-storage", "dump-databases"} {
		source, _ := scripts.ReadFile("js/page/" + name + ".js")
		reading.Add(string(source), nil)
	}
}
