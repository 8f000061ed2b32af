package intercept

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// Overlay returns the headers of base, with those that top also has replaced.
func Overlay(base, top http.Header) http.Header {
	merged := http.Header{}
	maps.Copy(merged, base)
	for name, values := range top {
		merged[http.CanonicalHeaderKey(name)] = values
	}
	return merged
}

// HeaderFrom reads the protocol's two forms of headers: a list of entries, or an object with a line for each value.
func HeaderFrom(headers gjson.Result) http.Header {
	header := http.Header{}
	headers.ForEach(func(name, value gjson.Result) bool {
		if value.IsObject() {
			name, value = value.Get("name"), value.Get("value")
		}
		for line := range strings.SplitSeq(value.Str, "\n") {
			header.Add(name.Str, line)
		}
		return true
	})
	return header
}

func entries(header http.Header) []cdp.Params {
	list := []cdp.Params{}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			list = append(list, cdp.Params{"name": name, "value": value})
		}
	}
	return list
}
