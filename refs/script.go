package refs

import (
	"embed"
	"hash/crc32"
	"io/fs"
	"strconv"
	"strings"
	"sync"
)

//go:embed js/*.js
var scriptFiles embed.FS

var (
	//go:embed js/page/call.js
	callScript string
	//go:embed js/page/timers.js
	timersScript string
	//go:embed js/bridge.js
	bridgeScript string
)

// script is the in-page code, and the name of the world that it lives in. The name changes with the code, so two
// versions of tabwire never meet in one world.
var script = sync.OnceValues(func() (source, world string) {
	var joined strings.Builder
	joined.WriteString(`"use strict";{` + bridgeScript)
	names, _ := fs.Glob(scriptFiles, "js/*.js")
	for _, name := range names {
		if text, _ := scriptFiles.ReadFile(name); name != "js/bridge.js" {
			joined.Write(text)
		}
	}
	joined.WriteString("}")
	source = joined.String()
	return source, "tabwire-" + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(source))), 36)
})
