package extract

import "testing"

func TestAnAttributeIsToldFromAnAtSignInTheSelector(t *testing.T) {
	for spec, want := range map[string]string{
		"a=a@href": "href", "a=@data-id": "data-id", "a=xpath=.//a/@href": "href",
		`a=[title="x@y"]`: "", "a=text=me@example.com": "", "a=xpath=.//a[@href]": "",
	} {
		if field, err := parseField(spec); err != nil || field.Attribute != want {
			t.Errorf("%s has the attribute %q, want %q (%v)", spec, field.Attribute, want, err)
		}
	}
}
