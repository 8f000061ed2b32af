package request

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for _, row := range []struct{ contentType, body, ends string }{
		{"text/html", `<meta charset="euc-kr">` + "\xc7\xd1\xb1\xdb", "한글"},
		{"text/html", `<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">` + "\xc4\xe0", "Да"},
		{"text/html; charset=koi8-r", `<meta charset="windows-1251">` + "\xe4\xc1", "Да"},
		{"text/html", strings.Repeat(" ", 2000) + "café", "café"},
		{"application/rss+xml", `<?xml version="1.0" encoding="ISO-8859-7"?><a>` + "\xd9", "Ω"},
		{"text/plain", `<meta charset="windows-1251">` + "\xc4\xe0", ""},
	} {
		if text, isText := Text([]byte(row.body), row.contentType); isText != (row.ends != "") || !strings.HasSuffix(text, row.ends) {
			t.Errorf("%q as %s gives %q, %v", row.body, row.contentType, text, isText)
		}
	}
}
