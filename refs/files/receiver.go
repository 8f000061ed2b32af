package files

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

const carryChunkBytes = 1 << 20

//go:embed js/page/receiver.js
var receiverScript string

// receiver is an element that is to get files, as receiver.js sees it.
type receiver struct {
	cdp.Object `json:"-"`
	label      string

	Input    bool `json:"input"` // whether it is a file input, or stands for one
	Multiple bool `json:"multiple"`
	Folder   bool `json:"folder"`
	Disabled bool `json:"disabled"`
}

func newReceiver(ctx context.Context, element cdp.Object, label string) (*receiver, error) {
	defer element.Release()
	object, err := element.Pass(ctx, receiverScript)
	if err != nil {
		return nil, err
	}
	facts, err := object.Call(ctx, "facts")
	if err != nil {
		return nil, err
	}
	r := &receiver{Object: object, label: label}
	return r, json.Unmarshal([]byte(facts.Raw), r)
}

func (r *receiver) close() {
	r.Tell("stop")
	r.Release()
}

// fill puts the files in the input, and checks that they arrived.
func (r *receiver) fill(ctx context.Context, locals []Local) error {
	if err := r.admits(locals); err != nil {
		return err
	}
	carried, err := r.stage(ctx, locals)
	if err != nil {
		return err
	}
	if carried {
		_, err = r.Call(ctx, "assignCarried")
	} else {
		err = r.setPaths(ctx, "input", locals)
	}
	if cdp.DocumentGone(err) {
		return leftEarly(r.label)
	}
	if err == nil {
		err = r.confirm(ctx, locals)
	}
	if cdp.DocumentGone(err) {
		return nil // The browser has said that the input got them, and the page sent its form at once.
	}
	return err
}

func leftEarly(label string) error {
	return fault.New("unconfirmed", "the files were given to %s, but the page left before it was seen to take them", label).WithHint("tabwire snapshot")
}

func (r *receiver) admits(locals []Local) error {
	for _, local := range locals {
		if local.IsDir() && !r.Folder {
			return fault.New("wrong_files", "%s takes files, not a folder", r.label).WithHint("name the files in it")
		}
	}
	switch {
	case r.Folder && (len(locals) > 1 || !locals[0].IsDir()):
		return fault.New("wrong_files", "%s takes one folder", r.label).WithHint("name the folder that holds the files")
	case len(locals) > 1 && r.Input && !r.Multiple:
		return fault.New("wrong_files", "%s takes one file, not %d", r.label, len(locals)).WithHint("upload them one at a time")
	}
	return nil
}

func (r *receiver) confirm(ctx context.Context, locals []Local) error {
	received, err := r.Call(ctx, "received")
	if count := len(received.Array()); err == nil && (count == 0 || (count != len(locals) && !r.Folder)) {
		return fault.New("not_delivered", "%s got %d of the files", r.label, count).WithHint("tabwire snapshot")
	}
	return err
}

func (r *receiver) setPaths(ctx context.Context, which string, locals []Local) error {
	input, err := r.Get(ctx, which)
	if err != nil {
		return err
	}
	defer input.Release()
	return r.Session.Do(ctx, "DOM.setFileInputFiles", cdp.Params{"objectId": input.ID, "files": pathsOf(locals)})
}

// stage carries the files' bytes into the page, unless the browser finds the very same files on its own disk.
// On another machine or in a container it would take any path, and give the page an empty or different file.
func (r *receiver) stage(ctx context.Context, locals []Local) (carried bool, err error) {
	witnesses := locals
	if r.Folder {
		if witnesses, err = firstFileIn(locals[0]); err != nil {
			return false, err
		}
	}
	if shared, err := r.seesSame(ctx, witnesses); shared || err != nil {
		return false, err
	}
	if r.Folder {
		return false, fault.New("remote_folder", "the browser cannot read that folder, and only files can be carried to another machine").
			WithHint("use a browser on this machine")
	}
	for _, local := range locals {
		if err := r.carry(ctx, local); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (r *receiver) seesSame(ctx context.Context, locals []Local) (bool, error) {
	if err := r.setPaths(ctx, "probe", locals); cdp.Refused(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	probed, err := r.Call(ctx, "probed")
	seen := probed.Array()
	same := len(seen) == len(locals)
	for i := 0; same && i < len(seen); i++ {
		apart := time.UnixMilli(seen[i].Get("time").Int()).Sub(locals[i].ModTime()).Abs()
		same = seen[i].IsObject() && seen[i].Get("size").Int() == locals[i].Size() && apart <= time.Millisecond
	}
	return same, err
}

func (r *receiver) carry(ctx context.Context, local Local) error {
	file, err := os.Open(local.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	for chunk := make([]byte, carryChunkBytes); ; {
		n, err := file.Read(chunk)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			_, err = r.Call(ctx, "append", chunk[:n])
		}
		if err != nil {
			return err
		}
	}
	kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(local.Path)), ";")
	_, err = r.Call(ctx, "endFile", local.Name(), cdp.Params{"type": kind, "lastModified": local.ModTime().UnixMilli()})
	return err
}
