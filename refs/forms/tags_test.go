package forms

import (
	"slices"
	"testing"
)

func TestTagsMustAccountForAllOfTheText(t *testing.T) {
	for _, each := range []struct {
		text, rest  string
		shown, want []string
	}{
		{"oak,elm,", "", []string{"elm", "Remove", "oak"}, []string{"oak", "elm"}},
		{"red oak; as", "as", []string{"Red Oak", "red"}, []string{"Red Oak"}},
		{"oak,elm,", "", []string{"oak"}, nil},
		{"oaken", "", []string{"oak", "en"}, nil},
		{"a@b.test", "", []string{"ab.test"}, nil},
		{"oak,elm", "ash", []string{"oak", "elm"}, nil},
		{"oak #elm", "", []string{"#oak", "#elm"}, []string{"oak", "#elm"}},
		{"oak", "", nil, nil},
	} {
		if got := splitIntoTags(each.text, each.rest, each.shown); !slices.Equal(got, each.want) {
			t.Errorf("%+v: got %q", each, got)
		}
	}
}
