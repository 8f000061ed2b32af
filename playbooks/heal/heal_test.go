package heal_test

import (
	"encoding/json"
	"os"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/heal"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/replay"
)

// rematches gives every step with the note "moved" a new selector, fingerprint and outline.
func rematches(book *playbooks.Playbook) (events []replay.Event) {
	repair := &playbooks.Repair{
		Selector:    `role=button[name="Go {on}"]`,
		Fingerprint: json.RawMessage(`{"role":"button","name":"12","nth":2}`),
		Outline:     json.RawMessage(`["h1"]`),
	}
	for step := range book.AllSteps() {
		if step.Note == "moved" {
			events = append(events, replay.Event{Book: book, Source: step, Drift: replay.Drift{Kind: replay.Rematched, Repair: repair}})
		}
	}
	return events
}

func expectFile(t *testing.T, want string) {
	t.Helper()
	if got, _ := os.ReadFile("main.yaml"); string(got) != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestOnlyTheValuesChange(t *testing.T) {
	book := playbookstest.Load(t, "\ufeff# Ordering\r\n"+`steps:

    # é, first
    - note: moved
      selector:   text=Save all   # the blue one
      fingerprint:
        role: link
        near: [a, "}"]
      outline:
      - old
      action: click
    - action: group
      steps:
        - {action: fill, value: é, selector: a, fingerprint: {name: 'it''s'}, note: moved} # last
        - action: click
          note: moved
          selector: "#old"`)
	if _, err := heal.Apply(rematches(book)); err != nil {
		t.Fatal(err)
	}
	expectFile(t, "\ufeff# Ordering\r\n"+`steps:

    # é, first
    - note: moved
      selector:   role=button[name="Go {{on}}"]   # the blue one
      fingerprint:
        {role: button, name: "12", nth: 2}
      outline:
        [h1]
      action: click
    - action: group
      steps:
        - {action: fill, value: é, selector: 'role=button[name="Go {{on}}"]', fingerprint: {role: button, name: "12", nth: 2}, note: moved} # last
        - action: click
          note: moved
          selector: "role=button[name=\"Go {{on}}\"]"`)
}

func TestASharedAnchorIsLeftAlone(t *testing.T) {
	const text = "steps:\n- {action: click, selector: &s a}\n- {action: click, selector: *s, note: moved}\n"
	if _, err := heal.Apply(rematches(playbookstest.Load(t, text))); !fault.Is(err, "cannot_heal") {
		t.Errorf("got %v", err)
	}
	expectFile(t, text)
}

func TestAnEditDuringTheRunIsKept(t *testing.T) {
	book := playbookstest.Load(t, "steps: [{action: click, selector: a, note: moved}]")
	playbookstest.Write(t, "main.yaml", "# edited")
	if _, err := heal.Apply(rematches(book)); !fault.Is(err, "cannot_heal") {
		t.Errorf("got %v", err)
	}
	expectFile(t, "# edited")
}

func TestUTF16StaysUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded := func(selector string) string {
			text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("# é 𝄞\r\nsteps:\r\n- action: click\r\n  note: moved\r\n  selector: " + selector + "\r\n")
			return text
		}
		if _, err := heal.Apply(rematches(playbookstest.Load(t, encoded("a")))); err != nil {
			t.Fatal(err)
		}
		expectFile(t, encoded(`role=button[name="Go {{on}}"]`))
	}
}
