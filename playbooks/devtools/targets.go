package devtools

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tabwire/playbooks/draft"
)

// target is a tab or a cross-site frame. A recording names either by its URL, and does not say which it is.
type target struct {
	url string
	// session is its name as a tab, and "" for the first one. mayBeTab and mayBeFrame both hold where only a run can tell.
	session              string
	mayBeTab, mayBeFrame bool
	// around is the tab that it is in, as a frame.
	around *target
	// frames are the addresses of those inside it, by their places, as far as they are known.
	frames map[string]string
}

// targetOf finds where an event took place. One that is new is in the tab that acted last, or was opened by it.
func (c *converter) targetOf(recorded event, later []event) *target {
	name := cmp.Or(recorded.Target, "main")
	if c.targets[name] != nil {
		return c.targets[name]
	}
	found := &target{url: name, around: c.lastTab, frames: map[string]string{}}
	isClosed := slices.ContainsFunc(later, func(each event) bool { return each.Target == name && each.Type == "close" })
	found.mayBeTab = isClosed || c.mayHaveOpenedTab
	found.mayBeFrame = !isClosed && (!found.mayBeTab || hostOf(name) != hostOf(c.lastTab.url))
	if c.targets[name] = found; !found.mayBeTab {
		return found
	}
	c.tabs++
	found.session = fmt.Sprintf("tab%d", c.tabs+1)
	follow := draft.NewStep("follow", "name", found.session)
	if found.mayBeFrame {
		follow.Comment = "The recording does not say whether " + hostOf(name) + " is in a new tab or in a frame, so each step is written for both"
		follow.Set("optional", true)
		follow.Set("output", found.session)
	}
	c.book.Steps = append(c.book.Steps, c.lastTab.place(follow, nil)...)
	return found
}

// place returns a step for each thing that the target may be.
func (t *target) place(step draft.Step, frame []int) (placed []draft.Step) {
	add := func(condition, session string, frames ...string) {
		copied := step
		copied.Keys = slices.Clone(step.Keys)
		for _, index := range frame {
			frames = append(frames, "nth="+strconv.Itoa(index))
		}
		if session != "" {
			copied.Set("session", session)
		}
		if len(frames) > 0 {
			copied.Set("frame", strings.Join(frames, " >> "))
		}
		if t.mayBeTab && t.mayBeFrame {
			copied.Set("if", condition)
		}
		placed = append(placed, copied)
	}
	if t.mayBeTab {
		add(t.session, t.session)
	}
	if address, _, _ := strings.Cut(t.url, "?"); t.mayBeFrame {
		add("not "+t.session, t.around.session, address)
	}
	return placed
}

// addressOf is that of a frame in the target, or the target's own.
func (t *target) addressOf(frame []int) string {
	if len(frame) == 0 {
		return t.url
	}
	return t.frames[fmt.Sprint(frame)]
}

// moved notes a navigation. The recorder names a target by its URL, which has then changed.
func (c *converter) moved(where *target, frame []int, address string) {
	if len(frame) > 0 {
		where.frames[fmt.Sprint(frame)] = address
		return
	}
	if where.url, where.frames = address, map[string]string{}; where != c.targets["main"] {
		c.targets[address] = where
	}
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}
