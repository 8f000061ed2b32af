package draft_test

import (
	"fmt"
	"testing"

	"tabwire/playbooks/draft"
)

func TestAURLCheckIsFalseBeforeTheAction(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{"/cart", "/orders/17/done?at=3", "url /orders/*/done"},
		{"/issues/new", "/issues/7", `js /\/issues\/[^/]*\d[^/]*$/.test(location.pathname)`},
		{"/issues/new", "/issues", `js /\/issues$/.test(location.pathname)`},
		{"/login?next=%2Faccount", "/account", `js /\/account$/.test(location.pathname)`},
		{"/login", "/", `js /\/$/.test(location.pathname)`},
		{"/login/", "/", `js /^\/$/.test(location.pathname)`},
		{"/#/notes/new", "/#/notes/7?tab=a", `js /#\/notes\/[^/]*\d[^/]*(\?|$)/.test(location.hash)`},
		{"/", "/#/inbox", "url #/inbox"},
		{"/search", "/search?q=mug", "url q="},
		{"/search?q=cup", "/search?q=mug", ""},
		{"/issues/7", "/issues/8", ""},
		{"/", "/page#top", "url /page"},
		{"/form", "/form", ""},
		{"/", "/", ""},
	} {
		got := ""
		if check, found := draft.CheckURL("https://a.test"+test.before, "https://a.test"+test.after); found {
			got = fmt.Sprint(check.Name, " ", check.Value)
		}
		if got != test.want {
			t.Errorf("%s to %s\n got %s\nwant %s", test.before, test.after, got, test.want)
		}
	}
}
