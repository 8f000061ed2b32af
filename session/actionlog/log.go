// Package actionlog keeps a session's actions, one JSON object a line, and where in them a recording began.
package actionlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/session"
)

const (
	version = 1
	// A full file becomes the older one, so a log holds between one and two files' worth.
	maxFileBytes = 4 << 20
	// The last entry nearly always lies within this much of the end.
	tailBytes = 4 << 10
)

// Log is one session's. Any number of processes may use it at once.
type Log struct {
	name, current, older, lock, recording string
	fileLimit                             int64
}

// Open names a session's log, and touches no file.
func Open(bookmarks session.Bookmarks, name string) (Log, error) {
	path := func(suffix string) string { return bookmarks.Path(name, suffix) }
	return Log{name, path(".actions"), path(".actions-older"), path(".actions-lock"), path(".recording"), maxFileBytes}, home.CheckName("session", name)
}

// Append adds a JSON object, with the version and the next number put in. It does not wait for the disk.
func (l Log) Append(ctx context.Context, object []byte) error {
	unlock, err := home.Lock(ctx, l.lock)
	if err != nil {
		return err
	}
	defer unlock()
	last, size, err := l.last()
	if err == nil && size >= l.fileLimit {
		err = home.WriteFailure(l.older, os.Rename(l.current, l.older))
	}
	if err != nil {
		return err
	}
	file, err := os.OpenFile(l.current, os.O_WRONLY|os.O_APPEND|os.O_CREATE, home.FileMode)
	if err == nil {
		// The line break comes first, so that half a line from a killed process spoils no other.
		_, err = fmt.Fprintf(file, "\n{\"version\":%d,\"n\":%d,%s", version, last+1, object[1:])
		err = errors.Join(err, file.Close())
	}
	return home.WriteFailure(l.current, err)
}

// last returns the number of the latest entry, or 0, and the size of the current file.
func (l Log) last() (number int, size int64, err error) {
	var tail []byte
	if file, err := os.Open(l.current); err == nil {
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			size, tail = info.Size(), make([]byte, min(info.Size(), tailBytes))
			_, _ = file.ReadAt(tail, size-int64(len(tail))) // If it fails, the whole log is read below.
		}
	}
	var entries [][]byte
	if start := bytes.LastIndexByte(tail, '\n'); start >= 0 {
		entries, err = l.parse(tail[start:])
	}
	if len(entries) == 0 && err == nil {
		entries, err = l.read()
	}
	if len(entries) > 0 {
		number = int(gjson.GetBytes(entries[len(entries)-1], "n").Int())
	}
	return number, size, err
}

// Read returns the entries, oldest first.
func (l Log) Read(ctx context.Context) ([][]byte, error) {
	unlock, err := home.Lock(ctx, l.lock)
	if err != nil {
		return nil, err
	}
	defer unlock()
	return l.read()
}

func (l Log) read() ([][]byte, error) {
	var text []byte
	for _, path := range []string{l.older, l.current} {
		part, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		text = append(text, part...)
	}
	return l.parse(text)
}

func (l Log) parse(text []byte) (entries [][]byte, err error) {
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		if !gjson.ValidBytes(line) {
			continue
		}
		if gjson.GetBytes(line, "version").Int() > version {
			return nil, newerFormat(l.current)
		}
		entries = append(entries, line)
	}
	return entries, nil
}

func newerFormat(path string) error {
	return fault.Newer(path).WithHint("upgrade tabwire, or use another session with -s")
}

// Clear empties the log, and returns how many entries it held. A recording goes on, from the new beginning.
func (l Log) Clear(ctx context.Context) (int, error) {
	unlock, err := home.Lock(ctx, l.lock)
	if err != nil {
		return 0, err
	}
	defer unlock()
	entries, err := l.read()
	if err != nil {
		return 0, err
	}
	recording, err := l.Recording()
	if err == nil && recording != nil {
		recording.From = 1
		err = l.save(*recording)
	}
	if err != nil {
		return 0, err
	}
	return len(entries), errors.Join(remove(l.older), remove(l.current))
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return home.WriteFailure(path, err)
	}
	return nil
}
