package home

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWindowsWaitsForAReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bookmark.json")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if os.Remove(path) == nil {
		t.Fatal("a file that is open could be removed, so this shows nothing")
	}
	time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
	err = Write(path, []byte("new"))
	if got, _ := Read(path); err != nil || string(got) != "new" {
		t.Errorf("the file holds %q, %v", got, err)
	}
}
