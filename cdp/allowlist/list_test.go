package allowlist

import (
	"slices"
	"strings"
	"testing"

	"tabwire/internal/fault"
)

func listsOf(t *testing.T, texts ...string) (lists Lists) {
	t.Helper()
	for _, text := range texts {
		list, err := ParseList(text)
		if err != nil {
			t.Fatal(err)
		}
		lists = append(lists, list)
	}
	return lists
}

func TestCheck(t *testing.T) {
	lists := listsOf(t, "Shop.test, *.cdn.test\r\nhttps://api.test/ localhost:3000;[::1] tls.test:443")
	for _, address := range []string{
		"https://shop.test", "HTTP://SHOP.TEST.:8080/a", "https://shop.test/100%", "https://me:pw@shop.test/", "https://cdn.test/",
		"https://a.b.cdn.test/", "https://api.test?x", "http://localhost:3000/", "http://[::1]:80/", "https://tls.test/",
		"about:blank", "about:srcdoc#top", "blob:https://shop.test/1234",
	} {
		if err := lists.Check(address); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
	for _, address := range []string{
		"https://www.shop.test/", "https://notshop.test/", "https://shop.test.other.test/", "https://xcdn.test/", "http://tls.test/",
		"https://shop.test@other.test/", `https://other.test\@shop.test/`, "https://other.test/?https://shop.test", "https://other.test#.cdn.test",
		"http://localhost:3001/", "http://localhost/", "file:///shop.test", "chrome://settings", "about:settings", "data:text/html,hi",
		"view-source:https://shop.test/", "blob:https://other.test/1234", "blob:null/1234", "https://", "shop.test",
	} {
		if err := lists.Check(address); !fault.Is(err, Code) {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestSeveralListsOnlyNarrow(t *testing.T) {
	lists := listsOf(t, "*.shop.test", "eu.shop.test:443,other.test")
	for host, want := range map[string]bool{"eu.shop.test": true, "us.shop.test": false, "other.test": false} {
		if (lists.Check("https://"+host) == nil) != want || lists.AllowsHost(host) != want {
			t.Errorf("%s: want %v", host, want)
		}
	}
}

func TestBadLists(t *testing.T) {
	for _, text := range []string{"", " , ", "*", "*.", "shop.test/cart", "shop.*", "a*.test", "shop.test:http", "bücher.test", "me@shop.test"} {
		if _, err := ParseList(text); !fault.Is(err, "bad_domain") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestSocketPatternsAllowWhatEveryListDoes(t *testing.T) {
	for _, c := range []struct {
		lists []string
		want  string
	}{
		{[]string{"a.test:81,[::1]"}, `a.test:81 [\:\:1]:*`},
		{[]string{"*.a.test"}, "a.test:* *.a.test:*"},
		{[]string{"*.a.test", "a.test:81,b.test"}, "a.test:81"},
		{[]string{"*.eu.a.test:81", "*.a.test"}, "eu.a.test:81 *.eu.a.test:81"},
		{[]string{"*.a.test:81", "eu.a.test,us.a.test:82"}, "eu.a.test:81"},
		{[]string{"a.test:81", "a.test:82"}, ""},
	} {
		var want []string
		for authority := range strings.FieldsSeq(c.want) {
			want = append(want, "ws://"+authority+"/*", "wss://"+authority+"/*")
		}
		if got := listsOf(t, c.lists...).socketPatterns(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", c.lists, got, want)
		}
	}
}
