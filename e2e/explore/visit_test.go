package explore

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/e2e/harness"
)

// visit is all that one seed does, on one page in one language.
type visit struct {
	app
	cli          *harness.CLI
	seed         uint64
	page, locale string
	total        *tally
}

func startVisit(t *testing.T, seed uint64, total *tally) *visit {
	browser := harness.Headless(t)
	v := &visit{cli: harness.NewCLI(t, browser), seed: seed, total: total, page: pages[seed%uint64(len(pages))]}
	v.locale = pick(rand.New(rand.NewPCG(seed, 0)), locales)
	v.cli.Run("-q", "goto", fmt.Sprintf("%s/widgets/explore-%s.html?lang=%s", harness.NewSite(t, "").URL, v.page, v.locale))
	v.app = app{t, browser.Tab(t, "")}
	return v
}

// explore stops at a finding, after which the page may be in any state.
func (v *visit) explore() {
	for step := 1; step <= *steps && !v.t.Failed(); step++ {
		v.act(step)
	}
}

func (v *visit) act(step int) {
	random := rand.New(rand.NewPCG(v.seed, uint64(step)))
	before, view := v.controls(), v.view()
	at := random.IntN(len(before))
	var chosen handles
	for i, c := range before {
		if i != at && step > 1 {
			continue
		}
		found := v.handlesOf(c, view)
		if found.target(c) == "" {
			v.total.count(false, noRef)
			v.report(step, noRef, c, v.cli.Run("snapshot", "--all"))
			return
		}
		if i == at {
			chosen = found
		}
	}
	t := trial{task: randomTask(random, before[at], chosen), behaviour: randomBehaviour(random, before[at].Kind), at: at, before: before}
	v.behave(t.behaviour)
	t.Outcome = v.cli.Try(t.args...)
	t.after = v.controls()
	found := t.judge()
	if found == none && !v.isDrawn() {
		found = crashed
	}
	v.total.count(t.behaviour.refuses(), found)
	story := fmt.Sprintf("$ tabwire %s\n%s%sexit %d; the app %+v had %s, and has %s", shellquote.Join(t.args...), t.Stdout, t.Stderr,
		t.Exit, t.behaviour, encode(before[at].Saved), encode(t.after[at].Saved))
	if found != none {
		v.report(step, found, before[at], story)
	} else if *seeds == 1 {
		v.t.Log(story)
	}
}

func (v *visit) report(step int, found finding, c control, story string) {
	v.t.Errorf("%s: %s %s, %s\n%s\nreplay: go test ./e2e/explore -count=1 -v -seed %d -seeds 1 -steps %d", found, v.page, c.ID, v.locale, story, v.seed, step)
}

func (v *visit) view() []element {
	var reply struct{ Data struct{ Elements []element } }
	if err := json.Unmarshal([]byte(v.cli.Run("--json", "snapshot", "--all")), &reply); err != nil {
		v.t.Fatal(err)
	}
	return reply.Data.Elements
}

// handlesOf goes by stamps. Editable content gets none, so it is asked for, and must be in the view too.
func (v *visit) handlesOf(c control, view []element) handles {
	refs := v.refsOf(c)
	if editable := v.editableOf(c); editable != nil {
		var reply struct{ Data struct{ Elements []element } }
		_ = json.Unmarshal([]byte(v.cli.Try(append([]string{"--json", "query"}, editable...)...).Stdout), &reply) // No answer is no ref.
		for _, each := range reply.Data.Elements {
			refs = append(refs, each.Ref)
		}
	}
	return slices.DeleteFunc(slices.Clone(view), func(e element) bool { return !slices.Contains(refs, e.Ref) })
}

// editableOf returns the arguments of a query for a control's editable content, if it has any.
func (v *visit) editableOf(c control) []string {
	var tag string
	box := "#control-" + c.ID
	v.eval(fmt.Sprintf(`document.querySelector("%s :is(iframe, [contenteditable])")?.localName ?? ""`, box), &tag)
	switch tag {
	case "":
		return nil
	case "iframe":
		return []string{"body[contenteditable]"}
	}
	return []string{box + " [contenteditable]"}
}
