package share

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

const (
	// A tab that opens this soon after a command's input counts as its doing, also if the command has ended.
	opensWithin = 3 * time.Second
	// A page's word that it opens a tab comes no later than this after the tab.
	announcedWithin = 500 * time.Millisecond
)

// newTabs tells the tabs that commands open from those that the person does. The browser tells of a tab before it
// answers the call that made it, and a middle click's tab names no opener, so some have to wait for the evidence.
type newTabs struct {
	creating  int // calls to Target.createTarget that have no answer yet
	lastInput time.Time
	announced []announcement
	waiting   []*target
}

// announcement is a shared page's word that it opens an address in a new tab.
type announcement struct {
	address string
	at      time.Time
}

// undecided holds the events about a new tab until it is known whose it is.
type undecided struct {
	until  time.Time
	events []cdp.Event
}

func (s *Share) adopt(opened *target) {
	opened.tab, opened.own = opened, true
	s.cookies.show(opened.ContextID, opened.URL)
}

func (s *Share) judgeNew(opened *target) {
	switch opener := s.tabOf(opened.OpenerID); {
	case s.ReadOnly || (opened.Type != "page" && opened.Type != "other"):
	case opener != nil && (opener.own || opener.sessions > 0 || time.Since(opener.lastInput) < opensWithin):
		s.adopt(opened)
		s.announced = s.announced[min(1, len(s.announced)):]
	case opened.OpenerID != "":
	case s.creating > 0 || (opened.Type == "page" && (time.Since(s.lastInput) < opensWithin || s.expectsLink())):
		opened.undecided = &undecided{until: time.Now().Add(announcedWithin)}
		s.waiting = append(s.waiting, opened)
		s.claimIfAnnounced(opened, opened.URL)
		for _, wait := range []time.Duration{announcedWithin, announcedWithin + opensWithin} {
			time.AfterFunc(wait, func() { s.tasks.push(s.decide) })
		}
	}
}

func (s *Share) expectsLink() bool {
	s.announced = slices.DeleteFunc(s.announced, func(each announcement) bool { return time.Since(each.at) >= opensWithin })
	return len(s.announced) > 0
}

func (s *Share) announce(address string) {
	if s.ReadOnly || s.All {
		return
	}
	s.expectsLink()
	s.announced = append(s.announced, announcement{cdp.WithoutFragment(strings.Clone(address)), time.Now()})
	for _, each := range s.waiting {
		s.claimIfAnnounced(each, each.URL)
	}
}

func (s *Share) claimIfAnnounced(opened *target, address string) {
	if opened.undecided == nil || opened.tab != nil || !strings.HasPrefix(address, "http") {
		return
	}
	if at := slices.IndexFunc(s.announced, func(each announcement) bool { return each.address == cdp.WithoutFragment(address) }); at >= 0 {
		s.announced = slices.Delete(s.announced, at, at+1)
		s.adopt(opened)
	}
}

// decide passes on the events of each new tab that is now shared, or that nothing can claim any more.
func (s *Share) decide() {
	for _, each := range slices.Clone(s.waiting) {
		held := each.undecided
		if held == nil || (each.tab == nil && (s.creating > 0 || time.Now().Before(held.until))) {
			continue
		}
		if each.tab == nil && s.expectsLink() && time.Since(held.until) < opensWithin {
			continue
		}
		each.undecided = nil
		s.waiting = slices.DeleteFunc(s.waiting, func(other *target) bool { return other == each })
		for _, event := range held.events {
			s.route(event)
		}
	}
}

func expectTab(c *call) error {
	c.creating++
	return nil
}

func adoptTab(c *call, result gjson.Result) string {
	c.creating--
	if id := result.Get("targetId").Str; id != "" {
		if c.byID[id] == nil {
			c.byID[id] = &target{Target: cdp.Target{ID: id, ContextID: c.namedContext()}, order: c.nextOrder()}
		}
		c.adopt(c.byID[id])
	}
	c.decide()
	return result.Raw
}
