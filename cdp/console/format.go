package console

import (
	"cmp"
	"context"
	_ "embed"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

//go:embed js/page/describe.js
var describeScript string

// describe words each argument of a console call. A replayed object comes with no more than its class's name.
func describe(ctx context.Context, session *cdp.Session, args []gjson.Result) []string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = cmp.Or(arg.Get("description").Str, arg.Get("value").String(), arg.Get("subtype").Str)
		switch kind := arg.Get("type").Str; {
		case kind == "undefined":
			words[i] = kind
		case kind == "object" && arg.Get("objectId").Exists() && ctx.Err() == nil:
			shown, _ := cdp.Object{Session: session, ID: arg.Get("objectId").Str}.Value(ctx, describeScript)
			words[i] = cmp.Or(shown.Str, words[i])
		}
	}
	return words
}

// format joins the arguments as the console does: a first that is a string may have places for the others.
func format(words []string, hasTemplate bool) string {
	if !hasTemplate || len(words) == 1 {
		return strings.Join(words, " ")
	}
	var text strings.Builder
	template, rest := words[0], words[1:]
	for i := 0; i < len(template); i++ {
		switch {
		case template[i] != '%' || i+1 == len(template):
			text.WriteByte(template[i])
		case template[i+1] == '%':
			text.WriteByte('%')
			i++
		case len(rest) > 0 && strings.IndexByte("sdifoOc", template[i+1]) >= 0:
			if i++; template[i] != 'c' {
				text.WriteString(rest[0])
			}
			rest = rest[1:]
		default:
			text.WriteByte('%')
		}
	}
	return strings.Join(append([]string{text.String()}, rest...), " ")
}
