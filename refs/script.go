package refs

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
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

// scriptSource is what each new document is sent.
var scriptSource = sync.OnceValue(func() string {
	var whole bytes.Buffer
	writeScript(&whole)
	return `"use strict";{` + lean(whole.Bytes()) + "}"
})

var timersSource = sync.OnceValue(func() string { return invoked(lean([]byte(timersScript))) })

// invoked turns the source of a function into a call of it.
func invoked(function string) string { return "(" + function + ")()" }

// lean drops indentation and the comments that start a line, which are a third of a script: the browser takes about
// a millisecond to read each 25 KB.
func lean(source []byte) string {
	var kept strings.Builder
	kept.Grow(len(source))
	inComment := false
	for line := range bytes.Lines(source) {
		for line = bytes.TrimSpace(line); inComment || bytes.HasPrefix(line, []byte("/*")); {
			var ends bool
			if _, line, ends = bytes.Cut(line, []byte("*/")); !ends {
				inComment = true
				break
			}
			inComment = false
		}
		if len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) {
			writeASCII(&kept, line)
			kept.WriteByte('\n')
		}
	}
	return kept.String()
}

// writeASCII escapes other characters, one of which would make the browser hold the whole source in two bytes each.
func writeASCII(out *strings.Builder, line []byte) {
	if utf8.RuneCount(line) == len(line) {
		out.Write(line)
		return
	}
	for _, unit := range utf16.Encode(bytes.Runes(line)) {
		if unit < utf8.RuneSelf {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	}
}
