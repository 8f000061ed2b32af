package share

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const (
	folder                           = "share"
	lockFile, recordFile, socketFile = "lock", "share.json", "socket"
	recordVersion                    = 1
	// The shortest limit on a socket's path, which is that of macOS.
	maxSocketPath = 103
	// A temporary folder for the socket, where the home's path is too long.
	temporaryPrefix = "tabwire-share-"
	// Find holds the lock of a share that was killed for far less than this.
	lockFreeWithin = 300 * time.Millisecond
)

// record tells commands where the share listens. It counts only while the lock is held: after a kill it stays, and
// another user could make a temporary folder of the same name.
type record struct {
	Version int `json:"version"`
	cdp.Share
}

func readRecord(dir home.Dir) (found record, ok bool) {
	text, err := os.ReadFile(dir.Path(folder, recordFile))
	return found, err == nil && json.Unmarshal(text, &found) == nil
}

// Find returns the share that runs for this home, if any.
func Find(dir home.Dir) (share cdp.Share, running bool, err error) {
	if !isHeld(dir) {
		return share, false, nil
	}
	found, ok := readRecord(dir)
	if found.Version > recordVersion {
		return share, false, fault.Newer(dir.Path(folder, recordFile))
	}
	return found.Share, ok, nil
}

func isHeld(dir home.Dir) bool {
	lock := flock.New(dir.Path(folder, lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close() //nolint:errcheck // The system frees it at the latest when the command ends.
	free, err := lock.TryRLock()
	return !free && err == nil
}

// Claim is the right to be the one share of a home.
type Claim struct {
	dir    home.Dir
	unlock func()
}

// NewClaim fails if another share runs, and clears away what one that was killed has left.
func NewClaim(ctx context.Context, dir home.Dir) (*Claim, error) {
	waiting, cancel := context.WithTimeout(ctx, lockFreeWithin)
	defer cancel()
	unlock, err := home.Lock(waiting, dir.Path(folder, lockFile))
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fault.New("share_running", "another tabwire share is running").
			WithHint("end it with Ctrl-C, and name all the tabs at once: tabwire share -m TEXT -m TEXT")
	}
	if err != nil {
		return nil, err
	}
	claim := &Claim{dir, unlock}
	claim.clear()
	if err := os.Chmod(dir.Path(folder), home.FolderMode); err != nil {
		unlock()
		return nil, home.WriteFailure(dir.Path(folder), err)
	}
	return claim, nil
}

// Listen opens the socket, in a folder that only this user can enter, and announces it.
func (c *Claim) Listen(ctx context.Context, share cdp.Share) (listener net.Listener, err error) {
	if share.Socket, err = c.socketPath(); err != nil {
		return nil, err
	}
	if listener, err = new(net.ListenConfig).Listen(ctx, "unix", share.Socket); err != nil {
		removeSocket(share.Socket)
		return nil, fault.New("write_failed", "cannot open a socket: %w", err).WithHint("set TABWIRE_HOME to a folder on a local disk")
	}
	_ = os.Chmod(share.Socket, home.FileMode) // Not every system has modes for a socket, and the folder's is what counts.
	if err = home.Write(c.dir.Path(folder, recordFile), encode(record{recordVersion, share})); err != nil {
		_ = listener.Close()
		removeSocket(share.Socket)
		return nil, err
	}
	return listener, nil
}

func (c *Claim) socketPath() (string, error) {
	if path := c.dir.Path(folder, socketFile); len(path) <= maxSocketPath {
		return path, nil
	}
	for _, base := range []string{os.TempDir(), "/tmp"} {
		made, err := os.MkdirTemp(base, temporaryPrefix)
		if err != nil {
			continue
		}
		if path, err := filepath.Abs(filepath.Join(made, socketFile)); err == nil && len(path) <= maxSocketPath {
			return path, nil
		}
		_ = os.Remove(made)
	}
	return "", fault.New("write_failed", "a socket's path has at most %d bytes, and no folder is that short", maxSocketPath).
		WithHint("set TABWIRE_HOME to a shorter path")
}

// Release removes the socket and its record.
func (c *Claim) Release() {
	c.clear()
	c.unlock()
}

func (c *Claim) clear() {
	left, _ := readRecord(c.dir)
	_ = os.Remove(c.dir.Path(folder, recordFile))
	removeSocket(left.Socket)
	removeSocket(c.dir.Path(folder, socketFile))
}

func removeSocket(path string) {
	if filepath.Base(path) != socketFile {
		return
	}
	_ = os.Remove(path)
	if parent := filepath.Dir(path); strings.HasPrefix(filepath.Base(parent), temporaryPrefix) {
		_ = os.Remove(parent)
	}
}
