package record_test

import (
	"slices"
	"testing"

	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/record"
)

func TestALoginIsCheckedWithoutSettingAVariable(t *testing.T) {
	book, _ := record.Generate(record.Source{
		Catalog: playbookstest.Catalog{},
		Params:  []record.Param{{Name: "login", Value: "ann"}},
		Entries: []record.Entry{{
			Action: "fill", OK: true, Args: map[string]any{"selector": "#user", "value": "ann", "submit": true},
			Page: "https://shop.test/login", URL: "https://shop.test/", Evidence: record.Evidence{LoggedIn: true},
		}},
	})
	var actions []string
	for _, step := range book.Steps {
		if actions = append(actions, step.Action); step.Get("output") != nil {
			t.Errorf("%s sets %v, which may be a param's name", step.Action, step.Get("output"))
		}
	}
	if !slices.Contains(actions, "auth check") || slices.Contains(actions, playbooks.Fail) {
		t.Errorf("got %v", actions)
	}
}
