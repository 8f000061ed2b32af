package download

import (
	"context"
	_ "embed"
	"slices"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/internal/waits"
)

var (
	//go:embed js/page/causes.js
	causesScript string
	//go:embed js/page/blobs.js
	blobsScript string
)

// hook is the two scripts in one frame's document.
type hook struct {
	frameID       string
	causes, blobs cdp.Object
	since         time.Time // the zero of its clock
}

// installHooks leaves out a frame that runs no script or does not answer.
func installHooks(ctx context.Context, t *tab.Tab, frames map[string]*cdp.Session) []*hook {
	lifetime := time.Minute
	if deadline, bounded := ctx.Deadline(); bounded {
		lifetime = time.Until(deadline)
	}
	ctx, cancel := context.WithTimeout(ctx, waits.FrameAnswer)
	defer cancel()
	var hooks []*hook
	var mu sync.Mutex
	var installing sync.WaitGroup
	for frameID, session := range frames {
		installing.Go(func() {
			installed := &hook{frameID: frameID}
			world, err := t.PageContext(ctx, session, frameID)
			if err == nil {
				installed.blobs, err = session.NewObjectIn(ctx, world, blobsScript, lifetime.Milliseconds())
			}
			if err == nil {
				installed.causes, err = session.NewObjectIn(ctx, world, causesScript, lifetime.Milliseconds())
			}
			mu.Lock()
			defer mu.Unlock()
			if installed.since = time.Now(); err == nil {
				hooks = append(hooks, installed)
			}
		})
	}
	installing.Wait()
	return hooks
}

// Refetch says that the file is no download that the browser will finish, and is to be read from its URL. Either the
// page made it, or the browser holds it back for having come over plain http, where a plain GET brought it.
type Refetch struct {
	URL, Name string
	Client    *request.Client
}

func (*Refetch) Error() string { return "the file must be read from its URL" }

// awaitBlob passes on the first file that a document would have shown, or written through a picker.
func (c *Catcher) awaitBlob(ctx context.Context, from *hook) {
	file, err := from.blobs.Call(ctx, "next")
	if err != nil || !file.IsObject() {
		return
	}
	made := &Refetch{URL: file.Get("url").Str, Name: file.Get("name").Str, Client: request.New(c.tab, from.blobs.Session, from.frameID)}
	c.update(func() {
		c.transfers = append(c.transfers, &transfer{url: made.URL, name: made.Name, frameID: from.frameID, asked: time.Now(), blob: made})
	})
}

// offerBlob asks the documents whether a new tab is about to show a file of theirs, and closes the tab if so.
func (c *Catcher) offerBlob(shown cdp.Target) {
	ctx, cancel := context.WithTimeout(context.Background(), waits.FrameAnswer)
	defer cancel()
	if slices.ContainsFunc(c.hooks, func(each *hook) bool {
		taken, _ := each.blobs.Call(ctx, "offer", shown.URL)
		return taken.Bool()
	}) {
		_ = c.tab.Browser.CloseTab(ctx, shown.ID)
	}
}
