package connect

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/session"
)

func TestOnlyActingIsRefusedInAPausedTab(t *testing.T) {
	t.Setenv("TABWIRE_HOME", t.TempDir())
	dir, err := home.Find()
	if err != nil {
		t.Fatal(err)
	}
	pool := session.NewPool(dir)
	if err := pool.Bookmarks.Pause(t.Context(), "0123456789", "Pay"); err != nil {
		t.Fatal(err)
	}
	// The tab has no connection: with nothing to switch on, Prepare makes no call.
	paused := &tab.Tab{ID: "0123456789", Browser: &cdp.Browser{}}
	for want, bookmark := range map[string]session.Bookmark{
		"tabwire resume":             {Name: session.DefaultName, TabID: paused.ID},
		"tabwire -s shop resume":     {Name: "shop", TabID: paused.ID},
		"tabwire -t 01234567 resume": {Name: "shop"},
	} {
		handle := session.Handle{Tab: paused, Bookmark: bookmark}
		if guard, err := NewTabs(pool).Prepare(t.Context(), handle, Setup{}); guard != nil || err != nil {
			t.Errorf("a read gets %v, %v", guard, err)
		}
		_, err := NewTabs(pool).Prepare(t.Context(), handle, Setup{Acts: true, Bare: true})
		if !fault.Is(err, "paused") || !strings.HasPrefix(fault.From(err).Hint, want+" ") || !strings.HasSuffix(err.Error(), `: "Pay"`) {
			t.Errorf("an action gets %#v, want the hint %s", err, want)
		}
	}
}

func TestWhatMayRunOutsideTheAllowedDomains(t *testing.T) {
	open := &tab.Tab{ID: "a"}
	persons, own := session.Handle{Tab: open}, session.Handle{Tab: open, Bookmark: session.Bookmark{TabID: "a", Own: true}}
	for _, test := range []struct {
		name   string
		setup  Setup
		handle session.Handle
		want   bool
	}{
		{"a read", Setup{}, own, false},
		{"leaving", Setup{Leaves: true}, persons, true},
		{"anything in a new tab", Setup{}, session.Handle{Tab: open, Fresh: true}, true},
		{"closing tabwire's tab", Setup{Closes: true}, own, true},
		{"closing a person's", Setup{Closes: true}, persons, false},
	} {
		if got := test.setup.leavesPage(test.handle); got != test.want {
			t.Errorf("%s: %v", test.name, got)
		}
	}
}

func TestAnEmulatedHeadersSecretIsFetchedOnce(t *testing.T) {
	fetched := 0
	setup := Setup{Secret: func(_ context.Context, ref string) (string, error) {
		if fetched++; ref == "env://GONE" {
			return "", errors.New("not set")
		}
		return "t0ken", nil
	}}
	stored := []session.ExtraHeader{{Origin: "a", Name: "Authorization", Prefix: "Bearer ", Ref: "env://TOKEN"}, {Origin: "b", Name: "X-Plain", Value: "1"}}
	on := &emulated{}
	for range 2 {
		headers, err := on.headers(t.Context(), stored, setup)
		if got := fmt.Sprint(headers); err != nil || fetched != 1 || got != "map[a:map[Authorization:[Bearer t0ken]] b:map[X-Plain:[1]]]" {
			t.Errorf("%s, %v, after %d fetches", got, err, fetched)
		}
	}
	if _, err := on.headers(t.Context(), []session.ExtraHeader{{Name: "X", Ref: "env://GONE"}}, setup); err == nil || !strings.Contains(fault.From(err).Hint, "emulate --reset") {
		t.Errorf("a secret that has gone gives %#v", err)
	}
}
