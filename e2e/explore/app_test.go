package explore

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tabwire/e2e/harness"
)

// control is what the app declares of one, and holds for it.
type control struct {
	ID, Kind, Label, Message string
	Options                  []string
	Saved                    any
}

// behaviour is how the app answers the next change. explorer-app.js describes the fields.
type behaviour struct {
	Timer       int    `json:"timer"`
	Request     int    `json:"request"`
	Pessimistic bool   `json:"pessimistic"`
	Answer      string `json:"answer"`
}

func (b behaviour) refuses() bool { return b.Answer == "refuse" || b.Answer == "revert" }

func randomBehaviour(random *rand.Rand, kind string) behaviour {
	b := behaviour{Answer: pick(random, []string{"accept", "accept", "accept", "accept", "accept", "accept", "accept", "complain", "refuse", "revert"})}
	// tabwire says that it does not wait for a timer of over 600 ms.
	if random.IntN(4) == 0 {
		b.Timer = 10 + random.IntN(490)
	}
	if random.IntN(4) == 0 {
		b.Request = 10 + random.IntN(pick(random, []int{200, 200, 1200}))
	}
	// Nobody could type or drag in a control that showed each step only once it was saved.
	b.Pessimistic = random.IntN(2) == 0 && slices.Contains([]string{"toggle", "radio", "choice", "calendar", "tabs", "button"}, kind)
	if kind == "menu" && b.refuses() {
		b.Answer = "accept" // A command has no value to put back.
	}
	return b
}

// app is the page's own side, reached without tabwire.
type app struct {
	t   *testing.T
	tab harness.Tab
}

func (a app) eval(script string, result any) {
	if err := json.Unmarshal([]byte(a.tab.Eval(a.t, script).Raw), result); err != nil {
		a.t.Fatalf("%s: %v", script, err)
	}
}

// isDrawn is false once a component has thrown, which makes React empty the page.
func (a app) isDrawn() bool { return a.tab.Eval(a.t, `document.querySelector("main") !== null`).Bool() }

func (a app) behave(b behaviour) { a.tab.Eval(a.t, "explorer.behave("+encode(b)+")") }

// controls waits until the app has decided all that it was told.
func (a app) controls() (all []control) {
	a.eval("Promise.resolve(explorer.ready).then(explorer.settled)", &all)
	return all
}

// refsOf returns the refs that the last snapshot stamped on a control's elements.
func (a app) refsOf(c control) (refs []string) {
	a.eval(fmt.Sprintf("explorer.refsOf(%q)", c.ID), &refs)
	return refs
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
