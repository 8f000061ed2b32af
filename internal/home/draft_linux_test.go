package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func draftOf(t *testing.T, folder, content string, unnamed bool) *Draft {
	draft, err := NewDraft(folder)
	must(t, err)
	t.Cleanup(draft.Discard)
	if !unnamed {
		// As on a system where every file has a name.
		must(t, giveName(draft.File, draft.hidden))
		draft.unnamed = false
	}
	_, err = draft.WriteString(content)
	must(t, err)
	return draft
}

func TestAProcessKilledWhileWritingLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	draftOf(t, folder, "half", true)
	if files, _ := os.ReadDir(folder); len(files) > 0 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestADraftReplacesOnlyWhenToldTo(t *testing.T) {
	for _, unnamed := range []bool{true, false} {
		folder := t.TempDir()
		taken, free := filepath.Join(folder, "taken"), filepath.Join(folder, "free")
		must(t, Write(taken, []byte("old")))
		must(t, os.Chmod(taken, 0o640))

		draft := draftOf(t, folder, "second", unnamed)
		if err := draft.Create(taken); !errors.Is(err, fs.ErrExist) {
			t.Errorf("a taken name gave %v", err)
		}
		must(t, draft.Create(free))
		must(t, draftOf(t, folder, "new", unnamed).Replace(taken))

		replaced, _ := os.ReadFile(taken)
		created, _ := os.ReadFile(free)
		info, _ := os.Stat(taken)
		if files, _ := os.ReadDir(folder); string(replaced) != "new" || string(created) != "second" || info.Mode() != 0o640 || len(files) != 2 {
			t.Errorf("unnamed %v: %q with mode %v, and %q, among %v", unnamed, replaced, info.Mode(), created, files)
		}
	}
}
