package outfile

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

func TestAStreamThatLeadsToAFileIsRefused(t *testing.T) {
	folder := t.TempDir()
	log, err := os.Create(filepath.Join(folder, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	stream, link := fmt.Sprintf("/dev/fd/%d", log.Fd()), filepath.Join(folder, "stdout")
	if err := os.Symlink(stream, link); err != nil {
		t.Fatal(err)
	}
	for _, out := range []string{stream, link} {
		if _, err := Prepare(out); !fault.Is(err, "bad_path") {
			t.Errorf("%s gave %v", out, err)
		}
	}
	if home.Write(link, nil) == nil {
		t.Error("the link to the stream was replaced")
	}
}
