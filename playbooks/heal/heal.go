// Package heal writes rematches back into playbooks. It changes the values concerned and not one byte besides.
package heal

import (
	"bytes"
	"os"
	"reflect"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/textfile"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/yamldoc"
)

// Change is a step that was rewritten, or why it was not.
type Change struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Selector string `json:"selector,omitempty"`
	Skipped  string `json:"skipped,omitempty"`
}

type repair struct {
	playbooks.Repair

	step *playbooks.Step
}

// Apply rewrites the files that the events' repairs belong to.
func Apply(events []replay.Event) ([]Change, error) {
	var books []*playbooks.Playbook
	changes, repairs := []Change{}, map[*playbooks.Playbook][]repair{}
	for i, event := range events {
		same := func(other replay.Event) bool { return other.Source == event.Source && other.Kind == event.Kind }
		if event.Repair == nil || slices.ContainsFunc(events[:i], same) {
			continue
		}
		change := Change{File: event.File, Line: event.Line, Selector: event.Repair.Selector}
		differs := func(other replay.Event) bool {
			return same(other) && (other.Repair == nil || other.Repair.Selector != event.Repair.Selector)
		}
		switch {
		case event.Book.Place == playbooks.BuiltIn:
			change.Skipped = "the playbook is built in"
		case slices.ContainsFunc(events, differs):
			change.Skipped = "it matched different elements in different rounds"
		default:
			if repairs[event.Book] == nil {
				books = append(books, event.Book)
			}
			repairs[event.Book] = append(repairs[event.Book], repair{*event.Repair, event.Source})
		}
		changes = append(changes, change)
	}
	for _, book := range books {
		if err := save(book, repairs[book]); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func save(book *playbooks.Playbook, repairs []repair) error {
	current, err := textfile.Read(book.Path, yamldoc.MaxBytes)
	if err != nil || !bytes.Equal(current, book.Text()) {
		return fault.New("cannot_heal", "%s changed during the run, so it was not healed", book.Path).
			WithHint("run it again with --heal")
	}
	healed, err := rewrite(book.Path, current, repairs)
	if err != nil {
		return err
	}
	raw, err := os.ReadFile(book.Path)
	if err == nil {
		healed, err = encodingOf(raw).NewEncoder().Bytes(healed)
	}
	if err != nil {
		return home.WriteFailure(book.Path, err)
	}
	return home.Write(book.Identity(), healed)
}

// encodingOf is the one that a file's byte order mark names, which writes that mark again.
func encodingOf(raw []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

// rewrite edits the text, and then proves that the result means what was intended.
func rewrite(path string, text []byte, repairs []repair) ([]byte, error) {
	root, err := yamldoc.Parse(path, text)
	if err != nil {
		return nil, err
	}
	edits, intended, err := plan(text, root, repairs)
	if err != nil {
		return nil, err
	}
	healed := splice(text, edits)
	if reread, err := yamldoc.Parse(path, healed); err != nil || !reflect.DeepEqual(spellings(reread), intended) {
		return nil, fault.New("cannot_heal", "%s was left alone: a step to heal shares its text with another through a YAML anchor", path).
			WithHint("put the new selector in by hand; replay --check --json shows it")
	}
	return healed, nil
}
