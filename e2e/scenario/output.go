package scenario

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

var refPattern = regexp.MustCompile(`\be\d+\b`)

func runTabwire(ts *testscript.TestScript, negated bool, args []string) {
	if negated {
		ts.Fatalf("say which status is expected: exits N tabwire …")
	}
	exits(ts, append([]string{"0", "tabwire"}, args...))
}

func exits(ts *testscript.TestScript, args []string) {
	wanted, err := strconv.Atoi(args[0])
	ts.Check(err)
	if status := harness.ExitStatus(harnessT(ts), ts.Exec(args[1], args[2:]...)); status != wanted {
		ts.Fatalf("exit status %d, want %d", status, wanted)
	}
}

func lastOutput(ts *testscript.TestScript) string {
	return ts.ReadFile("stdout") + ts.ReadFile("stderr")
}

func captureRef(ts *testscript.TestScript, args []string) {
	variable, text, row := args[0], args[1], strings.Join(args[2:], " ")
	var found []string
	for line := range strings.Lines(lastOutput(ts)) {
		if ref := refBeside(line, text); ref != "" && strings.Contains(line, row) && !slices.Contains(found, ref) {
			found = append(found, ref)
		}
	}
	if len(found) != 1 {
		ts.Fatalf("want one ref beside %q, found %v", text, found)
	}
	ts.Setenv(variable, found[0])
}

// refBeside returns the last ref before the text, or else the first after it.
func refBeside(line, text string) string {
	before, after, found := strings.Cut(line, text)
	if !found {
		return ""
	}
	if refs := refPattern.FindAllString(before, -1); len(refs) > 0 {
		return refs[len(refs)-1]
	}
	return refPattern.FindString(after)
}

func capture(ts *testscript.TestScript, args []string) {
	pattern, err := regexp.Compile("(?m)" + args[1])
	ts.Check(err)
	match := pattern.FindStringSubmatch(lastOutput(ts))
	if match == nil {
		ts.Fatalf("no match for %q in the last output", args[1])
	}
	ts.Setenv(args[0], match[len(match)-1])
}

func checkJSON(ts *testscript.TestScript, negated bool, args []string) {
	document := ts.ReadFile("stdout")
	if len(args) == 0 || !gjson.Valid(document) {
		ts.Fatalf("json needs a path, and one JSON document on stdout")
	}
	value := gjson.Get(document, args[0])
	holds := value.Exists()
	switch {
	case len(args) == 2:
		holds = holds && value.String() == args[1]
	case len(args) == 3 && args[1] == "~":
		matches, err := regexp.MatchString(args[2], value.String())
		ts.Check(err)
		holds = holds && matches
	case len(args) == 3 && args[1] == "->":
		ts.Setenv(args[2], value.String())
	case len(args) > 1:
		ts.Fatalf("usage: json PATH [VALUE | ~ REGEXP | -> VARIABLE]")
	}
	if holds == negated {
		ts.Fatalf("%s is %q (present: %t)", args[0], value.Raw, value.Exists())
	}
}

// expand replaces $NAME in files with the variables that are set, and leaves other dollars alone.
func expand(ts *testscript.TestScript, files []string) {
	variable := regexp.MustCompile(`\$[A-Z][A-Z0-9_]*`)
	for _, file := range files {
		content := variable.ReplaceAllStringFunc(ts.ReadFile(file), func(name string) string {
			if value := ts.Getenv(name[1:]); value != "" {
				return value
			}
			return name
		})
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(content), 0o600))
	}
}
