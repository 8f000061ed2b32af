package stack

import (
	"net/url"
	"testing"
)

func TestFramesAreReadFromAnErrorsText(t *testing.T) {
	for line, want := range map[string]string{
		"    at add (http://a.test/cart.js:5:21)":                  "add (http://a.test/cart.js:5:21)",
		"    at http://a.test:8000/cart.js?token=abcdef123456:5:1": "http://a.test:8000/cart.js?token=***:5:1",
		"    at async load (webpack:///(app)/page.tsx:2:3)":        "load (webpack:///(app)/page.tsx:2:3)",
		"    at Array.map (<anonymous>)":                           "",
		"    at <anonymous>:1:7":                                   "",
		"    at ":                                                  "",
		"Error: failed at 12:30:15":                                "",
	} {
		if frame, ok := parseFrame(line); ok != (want != "") || (ok && frame.String() != want) {
			t.Errorf("%q gives %q (%v), want %q", line, frame, ok, want)
		}
	}
}

func TestMapsAsToolsWriteThem(t *testing.T) {
	base, _ := url.Parse("http://a.test/dist/app.js.map?v=1")
	for text, want := range map[string]string{
		`{"version":3,"sources":["../src/a.ts"],"mappings":"AACA"}`:                                         "http://a.test/src/a.ts:2:1",
		"\ufeff)]}'\n" + `{"version":3,"sourceRoot":"/src","sources":["a.ts"],"mappings":"AACA"}`:           "http://a.test/src/a.ts:2:1",
		`{"version":3,"sources":["webpack://shop/./a.ts"],"mappings":"AACA"}`:                               "webpack://shop/./a.ts:2:1",
		`{"version":3,"sections":[{"offset":{},"map":{"version":3,"sources":["a.ts"],"mappings":"AACA"}}]}`: "http://a.test/dist/a.ts:2:1",
		`{"version":3,"sources":[],"mappings":"ACCA"}`:                                                      "",
		`{"version":3,"sections":[{}]}`:                                                                     "",
		`<!doctype html>`:                                                                                   "",
	} {
		var got string
		if parsed, err := parseMap([]byte(text), base); err == nil {
			if frame, ok := parsed.original(1, 1); ok {
				got = frame.String()
			}
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}
