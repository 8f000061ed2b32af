package download

import (
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/request"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Some file systems keep times this coarsely.
const timeGrain = 2 * time.Second

//go:embed js/page/disk.js
var diskScript string

// open reads what the browser saved: from this machine's disk if it is there, else through the connection.
func (c *Catcher) open(ctx context.Context, done transfer, progress Progress) (*File, error) {
	file := &File{Name: done.name, URL: done.url}
	if done.path == "" && c.staging != "" {
		done.path = c.staging + "/" + done.guid // The browser's system may not be this one.
	}
	if done.path == "" {
		return nil, fault.New("download_failed", "the browser saved %s in its own folder, and does not say where", quote.Text(done.name)).
			WithHint("update the browser, or use download TARGET or --url")
	}
	// An older file may have the same path here as the download has on another machine.
	if info, err := os.Lstat(done.path); err == nil && info.Mode().IsRegular() && info.Size() == done.received && info.ModTime().After(c.since.Add(-timeGrain)) {
		if opened, err := os.Open(done.path); err == nil {
			file.Body = local{opened}
			return file, nil
		}
	}
	helper, err := request.NewHelper(ctx, c.tab)
	if err != nil {
		return nil, err
	}
	stream, err := readDisk(ctx, helper, done.path)
	if err != nil {
		helper.Close()
		return nil, stranded(done, err)
	}
	file.Body = &remoteFile{counted{ReadCloser: stream, total: done.received, progress: progress}, helper, done}
	return file, nil
}

func readDisk(ctx context.Context, helper *request.Helper, path string) (io.ReadCloser, error) {
	disk, err := helper.NewObject(ctx, diskScript)
	if err != nil {
		return nil, err
	}
	input, err := disk.Get(ctx, "input")
	if err == nil {
		err = disk.Session.Do(ctx, "DOM.setFileInputFiles", cdp.Params{"objectId": input.ID, "files": []string{path}})
	}
	if err != nil {
		return nil, err
	}
	file, err := disk.Get(ctx, "file")
	if err != nil {
		return nil, err
	}
	blob, err := disk.Session.Call(ctx, "IO.resolveBlob", cdp.Params{"objectId": file.ID})
	return disk.Session.Stream(ctx, "blob:"+blob.Get("uuid").Str), err
}

// local is the browser's copy on this machine. It is removed once it has been read to its end, which frees its
// name for a user who saves to the browser's own folder.
type local struct {
	file *os.File
}

func (l local) Read(into []byte) (int, error) {
	n, err := l.file.Read(into)
	if err == io.EOF {
		_ = l.file.Close()
		_ = os.Remove(l.file.Name())
	}
	return n, err
}

func (l local) Close() error { return l.file.Close() }

// remoteFile is a file on its way from the browser's machine.
type remoteFile struct {
	counted
	helper *request.Helper
	done   transfer
}

func (c *remoteFile) Read(into []byte) (int, error) {
	n, err := c.counted.Read(into)
	if errors.Is(err, io.EOF) && c.received != c.total {
		err = io.ErrUnexpectedEOF
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = stranded(c.done, err)
	}
	return n, err
}

func (c *remoteFile) Close() error {
	defer c.helper.Close()
	return c.counted.Close()
}

func stranded(done transfer, cause error) error {
	return fault.New("download_failed", "the file is on the browser's machine, at %s, and did not come from there: %v", quote.Text(done.path), cause).
		WithHint("allow more time with --timeout, or use download TARGET or --url")
}
