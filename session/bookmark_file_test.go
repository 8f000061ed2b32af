package session

import (
	"os"
	"reflect"
	"testing"

	"tabwire/internal/home"
)

// The files are as the first release wrote them. Never change them.
func TestABookmarkOfVersion1KeepsItsSealedParts(t *testing.T) {
	bookmarks := Bookmarks{home.Dir(t.TempDir())}
	if err := os.CopyFS(string(bookmarks.Home), os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	headers := []ExtraHeader{
		{Origin: "https://shop.test", Name: "X-Team", Value: "blue"},
		{Origin: "https://shop.test", Name: "Authorization", Prefix: "Bearer ", Ref: "env://HOME"},
	}
	for _, version := range []int{1, bookmarkVersion} {
		got, err := bookmarks.Load(DefaultName)
		if err != nil {
			t.Fatal(err)
		}
		emulation := got.Emulation[""]
		if got.Version != version || *got.Dialog.Text != "sample-answer" || emulation.Locale != "de-DE" || !reflect.DeepEqual(emulation.Headers, headers) {
			t.Errorf("version %d: got %+v", version, got)
		}
		if _, err := bookmarks.Update(t.Context(), DefaultName, func(*Bookmark) error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
}
