package textfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

func TestRead(t *testing.T) {
	for name, test := range map[string]struct{ content, want, code string }{
		"plain":              {content: "é\n", want: "é\n"},
		"UTF-8 mark":         {content: "\xef\xbb\xbfé", want: "é"},
		"UTF-16":             {content: "\xff\xfe\xe9\x00", want: "é"},
		"Windows-1252":       {content: "a\n\xe9t\xe9", code: "bad_encoding"},
		"workbook":           {content: "PK\x03\x04\x00\x00", code: "bad_encoding"},
		"pasted from a chat": {content: "```\na\n```", code: "invalid_yaml"},
		"too large":          {content: "12345678901", code: "over_limit"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "file")
			if err := os.WriteFile(path, []byte(test.content), 0o600); err != nil {
				t.Fatal(err)
			}
			text, err := textfile.Read(path, 10)
			if string(text) != test.want || (test.code != "") != fault.Is(err, test.code) {
				t.Errorf("got %q, %v", text, err)
			}
		})
	}
}
