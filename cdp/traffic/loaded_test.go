package traffic

import (
	"fmt"
	"strings"
	"testing"
)

func TestMergeListsEachRequestOnce(t *testing.T) {
	entry := func(method, url string, at float64, status int) Entry {
		return Entry{Exchange: Exchange{Method: method, URL: url, Status: status, Pending: status == 0}, At: at}
	}
	stored := []Entry{entry("POST", "/poll", 500, 201), entry("PUT", "/slow", 600, 0), entry("GET", "/never", 700, 0)}
	loaded := []Entry{entry("", "/poll", 100, 200), entry("", "/poll", 502, 201), entry("", "/slow#part", 601, 500), entry("", "/never", 9000, 200)}
	var got []string
	for _, e := range Merge(stored, loaded) {
		got = append(got, fmt.Sprintf("%s %s %d %v", e.Method, e.URL, e.Status, e.Pending))
	}
	if want := " /poll 200 false,POST /poll 201 false,PUT /slow 500 false,GET /never 0 true, /never 200 false"; strings.Join(got, ",") != want {
		t.Errorf("%q, want %q", got, want)
	}
}
