package verdict_test

import (
	"os"
	"testing"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/verdict"
)

const (
	caller = "steps: [{action: invoke, playbook: child.yaml}]"
	child  = "steps: [{action: click, selector: a}]"
)

func load(t *testing.T, library playbooks.Library, path string) *playbooks.Playbook {
	t.Helper()
	book, err := library.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestOnlyCleanChecksInARowOfTheSameContentCount(t *testing.T) {
	library := playbookstest.Library(t, "main.yaml", caller, "child.yaml", child)
	book := load(t, library, "main.yaml")
	for i, each := range []verdict.Verdict{verdict.Clean, verdict.Drifted, verdict.Clean, verdict.Failed, verdict.Clean, verdict.Clean} {
		if _, err := verdict.Record(t.Context(), "home", book, each); err != nil {
			t.Fatal(err)
		}
		if proven := verdict.CheckProven("home", book, 2) == nil; proven != (i == 5) {
			t.Errorf("after check %d, proven is %t", i+1, proven)
		}
	}
	playbookstest.Write(t, "child.yaml", child+" # edited")
	if err := verdict.CheckProven("home", load(t, library, "main.yaml"), 2); !fault.Is(err, "not_promoted") {
		t.Errorf("got %v", err)
	}
}

func TestPromotionKeepsWhatItReplacesAndNeedsWhatItInvokes(t *testing.T) {
	library := playbookstest.Library(t, "main.yaml", caller, "child.yaml", child, "user/child.yaml", "older")
	book := load(t, library, "main.yaml")
	if err := verdict.CheckPortable(library, book); !fault.Is(err, "not_promoted") {
		t.Errorf("got %v", err)
	}
	promotion, err := verdict.Promote(library, load(t, library, "child.yaml"))
	if previous, _ := os.ReadFile(promotion.Previous); err != nil || string(previous) != "older" {
		t.Errorf("got %+v, %v", promotion, err)
	}
	if err := verdict.CheckPortable(library, book); err != nil {
		t.Error(err)
	}
}
