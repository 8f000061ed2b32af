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
		if err := bookmarks.ExtendHistory("T", History{Visits: tab.Visits{Origins: []string{origin}}}); err != nil {
			t.Fatal(err)
		}
	}
	visit("https://shop.example.com.test")
	if err := os.Truncate(bookmarks.TabStore("T").path+historySuffix, int64(len("\norigin https://shop.example.com"))); err != nil {
		t.Fatal(err)
	}
	visit("https://mail.test")
	if origins := bookmarks.History("T").Origins; !slices.Equal(origins, []string{"https://mail.test"}) {
		t.Errorf("the history has %q", origins)
	}
}
