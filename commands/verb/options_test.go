package verb_test

import (
	"reflect"
	"testing"
	"time"

	"tabwire/commands/verb"
	"tabwire/commands/verb/verbtest"
)

func TestOptionsWithinOthers(t *testing.T) {
	type options = verb.Options
	header := []string{"Authorization: a"}
	for _, test := range []struct {
		name               string
		inner, outer, want options
	}{
		{"all is inherited", options{}, options{Match: "m", Frame: "f", CDP: "1", Quiet: true, Timeout: 3}, options{Match: "m", Frame: "f", CDP: "1", Quiet: true, Timeout: 3}},
		{"a session outranks the outer tab and frame", options{Session: "s"}, options{Match: "m", Frame: "f"}, options{Session: "s"}},
		{"a match keeps the outer session", options{Match: "m"}, options{Session: "s", Target: "t"}, options{Session: "s", Match: "m"}},
		{"a profile outranks the outer endpoint", options{Profile: "p"}, options{CDP: "1", CDPHeader: header}, options{Profile: "p"}},
		{"a header stays with its endpoint", options{CDP: "2"}, options{CDP: "1", CDPHeader: header}, options{CDP: "2"}},
		{"a header without one goes to any", options{CDP: "2"}, options{CDPHeader: header}, options{CDP: "2", CDPHeader: header}},
		{"an answer is taken whole", options{Dialog: "dismiss"}, options{DialogText: new("x")}, options{Dialog: "dismiss"}},
	} {
		if got := test.inner.Within(test.outer); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: %+v", test.name, got)
		}
	}
}

func TestAnInnerAllowListOnlyNarrows(t *testing.T) {
	options := verb.Options{AllowDomains: []string{"a.test,b.test"}}.Within(verb.Options{AllowDomains: []string{"b.test", "c.test"}})
	env := verbtest.NewProcess(t, nil).Env(t, verb.Invocation{Options: options})
	for host, want := range map[string]bool{"a.test": false, "b.test": true, "c.test": false} {
		if env.Allowed.AllowsHost(host) != want || env.WithoutTab().Allowed.AllowsHost(host) != want || options.Choice().Hides("https://"+host) == want {
			t.Errorf("%s is not treated as allowed=%v", host, want)
		}
	}
}

func TestADurationNeedsItsUnit(t *testing.T) {
	// Zero is an error here, as a typed zero must differ from none.
	for text, want := range map[string]time.Duration{"1.5s": 1500 * time.Millisecond, "0": 1, "0s": 1, "500": 0, "-1s": 0, "soon": 0, "": 0} {
		var got verb.Duration
		if err := got.UnmarshalText([]byte(text)); time.Duration(got) != want || (want == 0) != (verbtest.Code(err) == "bad_usage") {
			t.Errorf("%q gives %v, %v", text, time.Duration(got), err)
		}
	}
}

func TestWhichStatusesPass(t *testing.T) {
	for _, test := range []struct {
		expected []int
		status   int
		passes   bool
	}{{nil, 0, true}, {nil, 304, true}, {nil, 404, false}, {[]int{404}, 404, true}, {[]int{404}, 200, false}, {[]int{404}, 0, true}} {
		if err := (verb.StatusFlag{ExpectStatus: test.expected}).Check(test.status); (err == nil) != test.passes {
			t.Errorf("%d with %v: %v", test.status, test.expected, err)
		}
	}
}

func TestAnOptionalTarget(t *testing.T) {
	narrowed := verb.Narrowing{Text: "Mug", Nth: new(1)}
	if target, err := (verb.OptionalTarget{}).Locator(); target != nil || err != nil {
		t.Errorf("none gives %v, %v", target, err)
	}
	if target, err := (verb.OptionalTarget{Selector: "li", Narrowing: narrowed}).Locator(); err != nil || target.Text != "Mug" || *target.Nth != 1 {
		t.Errorf("a narrowed one gives %v, %v", target, err)
	}
	if _, err := (verb.OptionalTarget{Narrowing: narrowed}).Locator(); verbtest.Code(err) != "bad_usage" {
		t.Errorf("narrowing nothing gives %v", err)
	}
}
