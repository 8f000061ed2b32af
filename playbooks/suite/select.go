package suite

import (
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// Test is a playbook with the variables that it takes.
type Test struct {
	Book  *playbooks.Playbook
	Given playbooks.Given
}

// Tests returns the playbooks that are no helpers and have one of the tags, if any are given. Each has what it needs.
func (f *Found) Tests(given map[*playbooks.Playbook]playbooks.Given, tags []string) ([]Test, error) {
	tests, err := withTags(f.withoutHelpers(given), tags)
	if err != nil {
		return nil, err
	}
	invalid := &playbooks.InvalidError{}
	for _, test := range tests {
		if err := test.Book.CheckGiven(test.Given); err != nil {
			invalid.Add(test.Book.Path, err)
		}
	}
	if len(invalid.Problems) > 0 {
		return nil, invalid
	}
	return tests, nil
}

// withoutHelpers leaves out what others invoke, unless it has tags or was named. A shell's * names helpers too, so one
// that cannot run alone is left out even then.
func (f *Found) withoutHelpers(given map[*playbooks.Playbook]playbooks.Given) (tests []Test) {
	invokedBy := map[string]string{}
	for _, book := range slices.Backward(f.Books) {
		for _, helper := range book.WithLinked()[1:] {
			invokedBy[helper.Identity()] = book.Path
		}
	}
	for _, book := range f.Books {
		if caller := invokedBy[book.Identity()]; caller != "" && len(book.Tags) == 0 && (!f.named[book] || book.CheckGiven(given[book]) != nil) {
			f.LeftOut = append(f.LeftOut, LeftOut{book.Path, "a helper of " + caller})
		} else {
			tests = append(tests, Test{book, given[book]})
		}
	}
	return tests
}

// withTags refuses any tag that no test has. It is mistyped, and its tests would be missed in silence.
func withTags(tests []Test, given []string) ([]Test, error) {
	var known []string
	for _, test := range tests {
		known = append(known, test.Book.Tags...)
	}
	slices.Sort(known)
	for _, text := range given {
		tags := playbooks.SplitTags([]string{text})
		if len(tags) == 0 {
			return nil, fault.EmptyChoice("--tag")
		}
		if at := slices.IndexFunc(tags, func(tag string) bool { return !slices.Contains(known, tag) }); at >= 0 {
			failure := fault.New("no_tests", "no test has the tag %q", tags[at]).WithHint("write tags: [%s] at the top of a playbook", tags[at])
			if len(known) > 0 {
				failure.Hint = "the tags are: " + strings.Join(slices.Compact(known), ", ")
			}
			return nil, failure
		}
	}
	wanted := playbooks.SplitTags(given)
	return slices.DeleteFunc(tests, func(test Test) bool {
		return len(wanted) > 0 && !slices.ContainsFunc(test.Book.Tags, func(tag string) bool { return slices.Contains(wanted, tag) })
	}), nil
}

// Shard is one of several parts, which together have each test once. Its zero value is the whole.
type Shard struct{ Number, Of int }

// UnmarshalText reads 1/3.
func (s *Shard) UnmarshalText(text []byte) error {
	number, of, _ := strings.Cut(string(text), "/")
	s.Number, _ = strconv.Atoi(number)
	if s.Of, _ = strconv.Atoi(of); s.Number < 1 || s.Number > s.Of {
		return fault.New("bad_usage", "%q is no shard: they count from 1/N to N/N", text).WithHint("tabwire test tests --shard 1/3")
	}
	return nil
}

// Take deals the tests out in turn, so that one folder's slow ones are spread.
func (s Shard) Take(tests []Test) (own []Test) {
	for i, test := range tests {
		if s.Of == 0 || i%s.Of == s.Number-1 {
			own = append(own, test)
		}
	}
	return own
}
