// Package files gives files to a page's elements, and finds the files behind them.
package files

import (
	"context"
	_ "embed"

	"tabwire/refs"
)

//go:embed js/page/source.js
var sourceScript string

// Source returns the URL that a link or picture stands for, and the name that the page gives it. The URL is empty
// for an element that only a click can tell.
func Source(ctx context.Context, element *refs.Element) (url, name string, err error) {
	object, err := element.Object(ctx)
	if err != nil {
		return "", "", err
	}
	defer object.Release()
	source, err := object.Value(ctx, sourceScript)
	return source.Get("url").Str, source.Get("name").Str, err
}
