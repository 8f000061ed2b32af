package files

import (
	"slices"
	"testing"

	"tabwire/refs/view"
)

func TestWhatIsClicked(t *testing.T) {
	for _, row := range []struct {
		name, markup string
		clicked      bool
	}{
		{"Attach", "", true},
		{"Datei auswählen…", "", true},
		{"Enviar arquivo", "", true},
		{"Change profile picture", "", true},
		{"Photo", "", true},
		{"ファイルを選択", "", true},
		{"เปลี่ยนรูปภาพ", "", true},
		{"Pakia", "btn js-upload", true},
		{"", "selectFileButton", true},

		{"Delete album", "", false},
		{"Remove attachment", "upload", false},
		{"Cancel upload", "", false},
		{"Upload and publish", "", false},
		{"Share photo", "", false},
		{"حذف الملف", "", false},
		{"Futa", "file-action", false},
		{"", "attachment fa-trash", false},
	} {
		ways := picker{Markup: row.markup, Pressable: true}.ways(view.Control{Role: "button", Name: row.name}, false)
		if slices.Contains(ways, Chooser) != row.clicked {
			t.Errorf("%q with the markup %q is tried by %v", row.name, row.markup, ways)
		}
	}
}
