// Package trace writes protocol traffic for --debug.
//
// A password passes as keystrokes, script arguments, cookies and bodies, often before anything knows it for one. So a
// trace shows the parts of a message that are known to be structure, and masks every other text.
package trace

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

const (
	maxMessageChars = 1500
	maxTextChars    = 300
)

// To returns a tracer that writes one line for each message: milliseconds since now, the direction, and the message.
func To(out io.Writer, secrets *secret.Redactor) cdp.Tracer {
	var writing sync.Mutex
	start := time.Now()
	return func(sent bool, message []byte) {
		direction := "<-"
		if sent {
			direction = "->"
		}
		line := masker{secrets: secrets}
		line.write("", gjson.ParseBytes(message))
		writing.Lock()
		defer writing.Unlock()
		fmt.Fprintf(out, "%8.1f %s %s\n", time.Since(start).Seconds()*1000, direction, &line.Builder)
	}
}

type masker struct {
	strings.Builder
	secrets *secret.Redactor
}

func (m *masker) write(key string, value gjson.Result) {
	switch {
	case holdsContent(key) && !value.IsBool():
		m.WriteString(secret.Mask)
	case key == "targetInfos":
		// Tabs are listed to unlock the secrets of earlier commands, which their URLs may hold.
		m.WriteString(secret.Mask)
	case key == "arguments":
		m.writeCall(value)
	case value.IsObject():
		m.writeAll("{", value, "}")
	case value.IsArray():
		m.writeAll("[", value, "]")
	case value.Type != gjson.String:
		m.WriteString(quote.Line(value.Raw))
	case value.Str == "" || isStructure(key):
		m.writeText(value.Str)
	case isAddress(key, value.Str):
		m.writeText(secret.MaskURL(value.Str))
	default:
		m.WriteString(secret.Mask)
	}
}

func (m *masker) writeAll(opening string, container gjson.Result, closing string) {
	m.WriteString(opening)
	separator := ""
	container.ForEach(func(key, value gjson.Result) bool {
		m.WriteString(separator)
		if separator = ","; m.Len() > maxMessageChars {
			m.WriteString("… of " + strconv.Itoa(len(container.Raw)) + " bytes")
			return false
		}
		if key.Type == gjson.String {
			m.writeText(key.Str)
			m.WriteString(":")
		}
		m.write(key.Str, value)
		return true
	})
	m.WriteString(closing)
}

// writeCall masks a function's arguments, except for the name of the in-page op that they ask for.
func (m *masker) writeCall(arguments gjson.Result) {
	if op := arguments.Get("0.value.op"); op.Type == gjson.String {
		m.WriteString(`{"op":`)
		m.writeText(op.Str[strings.IndexByte(op.Str, '.')+1:])
		m.WriteString("," + secret.Mask + "}")
		return
	}
	m.WriteString(secret.Mask)
}

func (m *masker) writeText(text string) {
	m.WriteString(quote.Text(quote.Clip(m.secrets.Redact(text), maxTextChars)))
}

// holdsContent names the fields in which even a number or a key may be the page's or the user's.
func holdsContent(key string) bool {
	return slices.Contains([]string{"value", "preview", "headers", "windowsVirtualKeyCode", "nativeVirtualKeyCode"}, key)
}

func isStructure(key string) bool {
	return strings.HasSuffix(key, "Id") || strings.HasSuffix(key, "Type") || slices.Contains([]string{
		"id", "method", "type", "subtype", "className", "worldName", "button", "format", "behavior", "state",
		"reason", "errorText", "blockedReason", "level", "source", "protocol", "product", "domain",
	}, key)
}

// isAddress leaves out data: and javascript: URLs, which are content.
func isAddress(key, text string) bool {
	return (key == "url" || key == "documentURL" || key == "origin") && (strings.Contains(text[:min(len(text), 20)], "://") || text == "about:blank")
}
