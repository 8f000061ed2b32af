package home

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWindowsWaitsForAReader(t *testing.T) {
	// Not in t.TempDir, which Wine cannot remove.
	path := filepath.Join(os.TempDir(), "tabwire-test-bookmark.json")
	defer func() { _ = os.Remove(path) }()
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
