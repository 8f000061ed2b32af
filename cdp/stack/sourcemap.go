package stack

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net/url"
	"path"
	"strings"

	"github.com/go-sourcemap/sourcemap"
	"github.com/tidwall/gjson"
)

// maxMapBytes is above the maps of the largest apps' bundles.
const maxMapBytes = 64 << 20

var errTooLarge = errors.New("the source map is too large")

// sourceMap is one that has been read.
type sourceMap struct {
	consumer *sourcemap.Consumer
	base     *url.URL // of its sources
	ignored  map[string]bool
}

func parseMap(text []byte, base *url.URL) (parsed *sourceMap, err error) {
	// The library trusts a map's structure, which is a page's to choose.
	defer func() {
		if cause := recover(); cause != nil {
			parsed, err = nil, fmt.Errorf("the source map is malformed: %v", cause)
		}
	}()
	// The format allows a first line that keeps it from running as a script.
	if text = bytes.TrimPrefix(text, []byte("\ufeff")); bytes.HasPrefix(text, []byte(")]}")) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	parsed = &sourceMap{base: base, ignored: map[string]bool{}}
	if parsed.consumer, err = sourcemap.Parse("", text); err != nil {
		return nil, err
	}
	members := gjson.GetManyBytes(text, "sources", "sourceRoot", "ignoreList", "x_google_ignoreList")
	sources := members[0].Array()
	for _, index := range append(members[2].Array(), members[3].Array()...) {
		if i := int(index.Int()); i >= 0 && i < len(sources) {
			parsed.ignored[sources[i].Str], parsed.ignored[path.Join(members[1].Str, sources[i].Str)] = true, true
		}
	}
	return parsed, nil
}

type position struct {
	source       string
	line, column int
}

func (m *sourceMap) lookUp(line, column int) (at position) {
	defer func() { _ = recover() }() // a mapping may name a source that the map lacks
	at.source, _, at.line, at.column, _ = m.consumer.Source(line, column)
	return at
}

// original gives the place in a source for one in the generated code. ok is false for code that has no source.
func (m *sourceMap) original(line, column int) (frame Frame, ok bool) {
	at := m.lookUp(line, max(column-1, 0))
	// For a line without mappings, the library answers with the last one before it.
	if before := m.lookUp(line-1, math.MaxInt32); at.source == "" || (at == before && m.lookUp(line, math.MaxInt32) == before) {
		return Frame{}, false
	}
	address := at.source
	if resolved, err := m.base.Parse(at.source); err == nil && !strings.Contains(at.source, "://") {
		address = resolved.String()
	}
	frame = At(address, at.line, at.column+1)
	frame.Library = frame.Library || m.ignored[at.source]
	return frame, true
}

// inlineMap reads what follows "data:" in a URL.
func inlineMap(address string) ([]byte, error) {
	kind, data, _ := strings.Cut(address, ",")
	if len(data) > maxMapBytes {
		return nil, errTooLarge
	}
	if strings.HasSuffix(kind, ";base64") {
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "="))
	}
	text, err := url.PathUnescape(data)
	return []byte(text), err
}
