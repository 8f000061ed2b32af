package refs

import (
	"bufio"
	"bytes"
	"embed"
	"hash/crc32"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
)

//go:embed js
var scriptFiles embed.FS

var (
	//go:embed js/page/call.js
	callScript string
	//go:embed js/page/timers.js
	timersScript string
)

// writeScript writes the files of the in-page script in order of their paths, except that the bridge comes first.
func writeScript(out io.Writer) {
	names, _ := fs.Glob(scriptFiles, "js/*/*.js")
	buffer := make([]byte, 16<<10)
	for _, name := range append([]string{"js/bridge.js"}, names...) {
		if file, err := scriptFiles.Open(name); err == nil && !strings.HasPrefix(name, "js/page/") {
			_, _ = io.CopyBuffer(out, file, buffer)
		}
	}
}

// worldName changes with the script, so that two versions of tabwire never meet in one world.
var worldName = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	writeScript(sum)
	return "tabwire-" + strconv.FormatUint(uint64(sum.Sum32()), 36)
})

// scriptSource is what each new document is sent. Comments and indentation are a third of it, and stay behind.
var scriptSource = sync.OnceValue(func() string {
	var whole bytes.Buffer
	writeScript(&whole)
	var lean strings.Builder
	lean.Grow(whole.Len())
	lean.WriteString(`"use strict";{`)
	for lines := bufio.NewScanner(&whole); lines.Scan(); {
		line := bytes.TrimSpace(lines.Bytes())
		for bytes.HasPrefix(line, []byte("/*")) {
			var closed bool
			for _, line, closed = bytes.Cut(line, []byte("*/")); !closed && lines.Scan(); {
				_, line, closed = bytes.Cut(lines.Bytes(), []byte("*/"))
			}
		}
		if len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) {
			lean.Write(line)
			lean.WriteByte('\n')
		}
	}
	return lean.String() + "}"
})
