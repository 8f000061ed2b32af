package session

import (
	"os"
	"slices"
	"testing"

	"tabwire/cdp/tab"
	"tabwire/internal/home"
)

func TestALineCutShortSpoilsNoOrigin(t *testing.T) {
	bookmarks := Bookmarks{home.Dir(t.TempDir())}
	visit := func(origin string) {
		if err := bookmarks.ExtendTrail("T", Trail{Visits: tab.Visits{Origins: []string{origin}}}); err != nil {
			t.Fatal(err)
		}
	}
	visit("https://shop.example.com.test")
	if err := os.Truncate(bookmarks.Ledger("T").path+trailSuffix, int64(len("\norigin https://shop.example.com"))); err != nil {
		t.Fatal(err)
	}
	visit("https://mail.test")
	if origins := bookmarks.Trail("T").Origins; !slices.Equal(origins, []string{"https://mail.test"}) {
		t.Errorf("the trail has %q", origins)
	}
}
