package share

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// A download may begin after the tab that asked for it has closed.
const rememberedFor = time.Minute

// target is a tab, a frame or a worker.
type target struct {
	cdp.Target
	order int // higher for one that was opened or raised later
	// tab is the shared tab that it is, or is in. It is nil for what is not shared.
	tab *target
	// own says that a command opened it.
	own bool

	sessions  int
	lastInput time.Time
	undecided *undecided
}

// targets is what a share knows of the browser.
type targets struct {
	byID      map[string]*target
	frames    map[string]*target // the shared tab of each frame that is known to be in one
	fronts    map[string]bool    // the entries of the tab strip that were listed
	downloads map[string]bool    // those of shared tabs, until they end
	lastOrder int

	defaultContext string
	ownContexts    map[string]bool
	ownWindows     map[string]bool
	newTabs
}

func newTargets() targets {
	return targets{
		byID: map[string]*target{}, frames: map[string]*target{}, fronts: map[string]bool{}, downloads: map[string]bool{},
		ownContexts: map[string]bool{}, ownWindows: map[string]bool{},
	}
}

func (t *targets) nextOrder() int {
	t.lastOrder++
	return t.lastOrder
}

// note takes in a TargetInfo, from whichever message has it first. It returns nil for the browser and its tab strip.
func (s *Share) note(info gjson.Result) *target {
	if kind := info.Get("type").Str; kind == "browser" || kind == "tab" || kind == "" {
		return nil
	}
	info = gjson.Parse(strings.Clone(info.Raw))
	described := cdp.TargetFrom(info)
	described.ParentID = cmp.Or(info.Get("parentId").Str, described.ParentID)
	known, seen := s.byID[described.ID]
	if !seen {
		known = &target{order: s.nextOrder()}
		s.byID[described.ID] = known
	}
	known.Target = described
	switch {
	case known.tab != nil:
	case known.Type == "iframe":
		known.tab = s.tabOf(known.ParentID)
	case slices.Contains(s.OwnTabs, known.ID) || (known.IsTab() && s.ownContexts[known.ContextID]):
		s.adopt(known)
	case slices.Contains(s.Tabs, known.ID) || (s.All && known.IsTab() && info.Get("subtype").Str == ""):
		known.tab = known
	case !seen:
		s.judgeNew(known)
	default:
		s.claimIfAnnounced(known, known.URL)
	}
	if known.tab == known {
		s.cookies.show(known.ContextID, known.URL)
	}
	return known
}

// tabOf is the shared tab that a target or frame is in, or nil.
func (s *Share) tabOf(id string) *target {
	if known := s.byID[id]; known != nil && known.tab != nil {
		return known.tab
	}
	return s.frames[id]
}

func (s *Share) noteFrame(id string, in *target) {
	if id != "" && in != nil && s.frames[id] == nil {
		s.frames[strings.Clone(id)] = in.tab
	}
}

func (s *Share) forgetLater(id string) {
	gone := s.byID[id]
	if gone == nil {
		return
	}
	time.AfterFunc(rememberedFor, func() {
		s.tasks.push(func() {
			// A frame's id comes back when it moves to another process.
			if gone.sessions == 0 {
				delete(s.byID, gone.ID)
			}
			maps.DeleteFunc(s.frames, func(_ string, tab *target) bool { return tab == gone })
		})
	})
}

func (s *Share) anyShared(matches func(*target) bool) bool {
	for _, each := range s.byID {
		if each.tab == each && matches(each) {
			return true
		}
	}
	return false
}

// mayAttach holds for what is shared, and for its print dialog, which only its title ties to a tab.
func (s *Share) mayAttach(known *target) bool {
	return known != nil && (known.tab != nil ||
		(known.IsPrintDialog() && !s.ReadOnly && s.anyShared(func(tab *target) bool { return tab.Title == known.Title })))
}

func sharedTargets(c *call, result gjson.Result) string {
	var listed []string
	for _, info := range result.Get("targetInfos").Array() {
		if info.Get("type").Str == "tab" {
			listed = append(listed, c.stripEntry(info)...)
		} else if c.mayAttach(c.note(info)) {
			listed = append(listed, info.Raw)
		}
	}
	// Secrets are sealed with a context's id and dropped once it is not listed, so it must be while no tab is shared.
	listed = append(listed, string(encode(cdp.Params{"type": "browser", "targetId": "", "title": "", "url": "", "browserContextId": c.defaultContext})))
	return `{"targetInfos":[` + strings.Join(listed, ",") + `]}`
}

// stripEntry tells of a tab in a window's tab strip. The one in front has to be raised again after a popup, so it is
// listed even if it is not shared: without its title and address, and under an id that nothing can attach to.
func (s *Share) stripEntry(info gjson.Result) []string {
	id, address := info.Get("targetId").Str, info.Get("url").Str
	inFront := info.Get("embedderData.tabActive").Bool()
	if !s.anyShared(func(tab *target) bool { return tab.URL == address }) {
		if address = ""; !inFront || s.ReadOnly {
			return nil
		}
	}
	if inFront {
		s.fronts[strings.Clone(id)] = true
	}
	strip := cdp.Params{"tabActive": inFront, "tabStripIndex": info.Get("embedderData.tabStripIndex").Int()}
	return []string{string(encode(cdp.Params{"type": "tab", "targetId": id, "title": "", "url": address, "embedderData": strip}))}
}

// findDefaultContext goes by the tabs where the browser is too old to say.
func findDefaultContext(ctx context.Context, root *cdp.Session) (string, error) {
	contexts, err := root.Call(ctx, "Target.getBrowserContexts", nil)
	if id := contexts.Get("defaultBrowserContextId").Str; id != "" || err != nil {
		return id, err
	}
	listing, err := root.Call(ctx, "Target.getTargets", nil)
	for _, id := range listing.Get("targetInfos.#.browserContextId").Array() {
		if !strings.Contains(contexts.Raw, id.Str) {
			return id.Str, nil
		}
	}
	return "", err
}

func (s *Share) isSharedContext(id string) bool {
	return s.ownContexts[id] || s.anyShared(func(tab *target) bool { return tab.ContextID == id })
}

// namedContext is the one in a call's parameters, where none means the default one.
func (c *call) namedContext() string { return cmp.Or(c.text("browserContextId"), c.defaultContext) }

func sharedContexts(c *call, result gjson.Result) string {
	ids := []string{}
	for _, id := range result.Get("browserContextIds").Array() {
		if c.isSharedContext(id.Str) {
			ids = append(ids, id.Str)
		}
	}
	return string(encode(cdp.Params{"browserContextIds": ids, "defaultBrowserContextId": result.Get("defaultBrowserContextId").Str}))
}

func adoptContext(c *call, result gjson.Result) string {
	if id := result.Get("browserContextId").Str; id != "" {
		c.ownContexts[id] = true
	}
	return result.Raw
}
