package quote

import "testing"

func TestTextFromPagesStaysInert(t *testing.T) {
	const sly = "a\"\n\x1b[2J\u202e\u2028\xffø\t"
	for name, each := range map[string]struct{ got, want string }{
		"Text":  {Text(sly), `"a\"\n\x1b[2J\u202e\u2028` + "\ufffd" + `ø\t"`},
		"Block": {Block(sly), "a\"\n" + `\x1b[2J\u202e\u2028` + "\ufffdø\t"},
		"Shell": {Shell("it's $(x)"), `'it'\''s $(x)'`},
		"Clip":  {Clip("🎉🎉🎉🎉", 3), "🎉🎉…"},
	} {
		if each.got != each.want {
			t.Errorf("%s gave %s; want %s", name, each.got, each.want)
		}
	}
}
