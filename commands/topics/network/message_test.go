package network

import (
	"testing"

	"tabwire/internal/bodytype"
)

func TestAByteOrderMarkIsDroppedOnlyFromJSONAndForms(t *testing.T) {
	for _, test := range []struct{ given, sent, kind string }{
		{"\ufeff[1]", "[1]", bodytype.JSON},
		{"\xff\xfe[\x001\x00]\x00", "[1]", bodytype.JSON},
		{"\ufeffa=1", "a=1", bodytype.Form},
		{"\ufeffa,b", "\ufeffa,b", "text/plain; charset=utf-8"},
	} {
		header, body, err := MessageFlags{Body: &test.given}.message()
		if err != nil || string(body) != test.sent || header.Get("Content-Type") != test.kind {
			t.Errorf("%q went as %q, %v, %v", test.given, body, header, err)
		}
	}
}
