// Package actionlog keeps a session's actions, each sealed on a line of its own, and where in them a recording began.
package actionlog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
)

const (
	version = 2
	// A full file becomes the older one, so a log holds between one and two files' worth.
	maxFileBytes = 4 << 20
	// A file may grow this many times as large while a recording needs its beginning.
	recordingAllowance = 16
	// The last entry nearly always lies within this much of the end.
	tailBytes = 4 << 10
)

// Folder is where in the home folder the sessions' files are.
const Folder = "sessions"

const currentSuffix, olderSuffix, lockSuffix, recordingSuffix = ".actions", ".actions-older", ".actions-lock", ".recording"

// Suffixes follow a session's name in the names of its log's files.
var Suffixes = []string{currentSuffix, olderSuffix, lockSuffix, recordingSuffix}

// Log is one session's, for one goroutine. Any number of processes may use its files at once.
type Log struct {
	name, current, older, lock, recording string
	fileLimit                             int64
	keys                                  seal.Keys
}

// Open names a session's log, and touches no file.
func Open(dir home.Dir, name string) (Log, error) {
	return named(dir, name), home.CheckName("session", name)
}

func named(dir home.Dir, name string) Log {
	path := dir.Path(Folder, name)
	return Log{name, path + currentSuffix, path + olderSuffix, path + lockSuffix, path + recordingSuffix, maxFileBytes, seal.Keys{Home: dir}.ReadOnce()}
}

// Append adds a JSON object under the next number. It does not wait for the disk.
func (l Log) Append(ctx context.Context, object []byte) error {
	unlock, err := home.Lock(ctx, l.lock)
	if err != nil {
		return err
	}
	defer unlock()
	last, size, err := l.last()
	if err == nil && last.Version == 1 {
		err = l.sealOldEntries(ctx)
	}
	if err == nil && l.isFull(size) {
		err = home.WriteFailure(l.older, home.Rename(l.current, l.older))
	}
	if err == nil {
		object, err = l.encode(ctx, last.Number+1, object)
	}
	if err != nil {
		return err
	}
	file, err := os.OpenFile(l.current, os.O_WRONLY|os.O_APPEND|os.O_CREATE, home.FileMode)
	if err == nil {
		_, err = file.Write(object)
		err = errors.Join(err, file.Close())
	}
	return home.WriteFailure(l.current, err)
}

func (l Log) isFull(size int64) bool {
	if size < l.fileLimit {
		return false
	}
	_, err := os.Stat(l.recording)
	return err != nil || size >= recordingAllowance*l.fileLimit
}

// last returns the latest line, which is the zero one in an empty log, and the size of the current file.
func (l Log) last() (last line, size int64, err error) {
	var tail []byte
	if file, err := os.Open(l.current); err == nil {
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			size, tail = info.Size(), make([]byte, min(info.Size(), tailBytes))
			_, _ = file.ReadAt(tail, size-int64(len(tail))) // If it fails, the whole log is read below.
		}
	}
	var lines []line
	if start := bytes.LastIndexByte(tail, '\n'); start >= 0 {
		lines, err = l.parse(tail[start:])
	}
	if len(lines) == 0 && err == nil {
		lines, err = l.lines()
	}
	if len(lines) > 0 {
		last = lines[len(lines)-1]
	}
	return last, size, err
}

// Latest returns the latest entry, or nil if there is none that can be read.
func (l Log) Latest(ctx context.Context) []byte {
	last, _, err := l.last()
	if err != nil || last.raw == nil {
		return nil
	}
	object, _ := l.object(ctx, last)
	return object
}

// Read returns the entries, oldest first, each with its number as n.
func (l Log) Read(ctx context.Context) ([][]byte, error) {
	// A session that has no log gets no lock file either.
	if last, _, err := l.last(); err != nil || last.raw == nil {
		return nil, err
	}
	unlock, err := home.Lock(ctx, l.lock)
	if err != nil {
		return nil, err
	}
	defer unlock()
	lines, err := l.lines()
	if err != nil {
		return nil, err
	}
	entries := make([][]byte, len(lines))
	for i, stored := range lines {
		object, err := l.object(ctx, stored)
		if err != nil {
			return nil, err
		}
		entries[i] = fmt.Appendf(nil, `{"n":%d,%s`, stored.Number, object[1:])
	}
	return entries, nil
}

func (l Log) lines() ([]line, error) {
	older, olderErr := l.readFile(l.older)
	current, err := l.readFile(l.current)
	return append(older, current...), cmp.Or(olderErr, err)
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
	entries, err := l.lines()
	if err != nil {
		return 0, err
	}
	recording, err := l.Recording()
	if err == nil && recording != nil {
		recording.From = 1
		err = l.save(ctx, *recording)
	}
	if err != nil {
		return 0, err
	}
	return len(entries), errors.Join(remove(l.older), remove(l.current))
}

func remove(path string) error {
	if err := home.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return home.WriteFailure(path, err)
	}
	return nil
}
