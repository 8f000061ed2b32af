//go:build stress && linux

package stress

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// watchWrites calls noticed whenever something is written under dir, until stop.
func watchWrites(t *testing.T, dir string, noticed func()) (stop func()) {
	descriptor, err := syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK)
	check(t, err)
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_, err = syscall.InotifyAddWatch(descriptor, path, syscall.IN_CREATE|syscall.IN_MODIFY|syscall.IN_MOVED_TO)
		}
		return err
	}))
	events, done := os.NewFile(uintptr(descriptor), "inotify"), make(chan struct{})
	go func() {
		defer close(done)
		for buffer := make([]byte, 4096); ; noticed() {
			if _, err := events.Read(buffer); err != nil {
				return
			}
		}
	}()
	return func() {
		events.Close()
		<-done
	}
}

// killAtWrite runs a command and kills it at its nth change to the disk. It returns how many it saw.
func (d *desk) killAtWrite(args []string, n int) (ended outcome, changes int) {
	var command *running
	started := make(chan struct{})
	stop := watchWrites(d.t, d.Dir, func() {
		<-started
		if changes++; changes == n {
			_ = command.Process.Kill() // It may have ended.
		}
	})
	command = d.start(args...)
	close(started)
	ended = command.wait()
	stop()
	return ended, changes
}

func (d *desk) killAfter(args []string, delay time.Duration) outcome {
	command := d.start(args...)
	defer time.AfterFunc(delay, func() { _ = command.Process.Kill() }).Stop()
	return command.wait()
}

// A write is a small part of a command's time, so every other kill is aimed at one.
func TestKilledWhileWriting(t *testing.T) {
	d, random := newDesk(t, t.TempDir()), rand.New(rand.NewPCG(*seed, 0))
	for _, write := range d.writes() {
		t.Run(write.name, func(t *testing.T) {
			d.tool = d.in(t)
			write.reset()
			whole, changes := d.killAtWrite(write.args, 0)
			if whole.exit != 0 || changes == 0 {
				t.Fatalf("%d changes to the disk: %v", changes, whole)
			}
			killed, copies := 0, 0
			for try := 0; killed < *kills && try < 5**kills; try++ {
				write.reset()
				var ended outcome
				if try%2 == 0 {
					ended, _ = d.killAtWrite(write.args, 1+random.IntN(changes))
				} else {
					ended = d.killAfter(write.args, time.Duration(random.Int64N(int64(whole.took))))
				}
				if ended.exit < 0 {
					killed++
				} else {
					ended.expect(t, "ok")
				}
				write.whole()
				copies += d.sweep()
			}
			if killed == 0 {
				t.Error("every command ended before it could be killed")
			}
			d.must(write.args...)
			t.Logf("%d killed, %d hidden copies left", killed, copies)
		})
	}
}
