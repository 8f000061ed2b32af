//go:build stress && linux

package stress

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const diskBytes, blockBytes = 8 << 20, 4096

var mayMount = flag.Bool("may-mount", false, "set by TestFullDisk when it runs itself in a mount namespace of its own")

func TestFullDisk(t *testing.T) {
	if !*mayMount {
		inside := exec.Command("unshare", "-rm", os.Args[0], "-test.run=^TestFullDisk$", "-test.v", "-may-mount")
		inside.Stdout, inside.Stderr = t.Output(), t.Output()
		check(t, inside.Run())
		return
	}
	dir := t.TempDir()
	check(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size="+strconv.Itoa(diskBytes)))
	t.Cleanup(func() { check(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	d, filler := newDesk(t, dir), filepath.Join(dir, "filler")
	for _, write := range d.writes() {
		t.Run(write.name, func(t *testing.T) {
			d.tool = d.in(t)
			var endings []string
			// With a little room, a write fails part of the way through.
			for _, freeBlocks := range []int64{0, 1, 2, 16} {
				write.reset()
				fill(t, filler, freeBlocks*blockBytes)
				ended := d.try(write.args...)
				ended.expect(t, "ok", "write_failed")
				if endings = append(endings, ended.code()); strings.Contains(ended.stderr, "not logged") {
					endings[len(endings)-1] += " (not logged)"
				}
				check(t, os.Remove(filler))
				write.whole()
				if d.sweep() > 0 {
					t.Error("a failed write left its file")
				}
			}
			d.must(write.args...)
			write.whole()
			t.Log(strings.Join(endings, ", "))
		})
	}
}

// fill writes a file that leaves only so many bytes free.
func fill(t *testing.T, path string, free int64) {
	if err := os.WriteFile(path, make([]byte, diskBytes), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk did not fill: %v", err)
	}
	info, err := os.Stat(path)
	check(t, err)
	check(t, os.Truncate(path, info.Size()-free))
}
