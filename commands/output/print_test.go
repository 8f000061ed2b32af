package output

import (
	"errors"
	"strings"
	"testing"

	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/commands/verb/verbtest"
	"tabwire/internal/fault"
)

func TestWhatIsPrinted(t *testing.T) {
	type data struct {
		Value string `json:"value"`
		ID    int    `json:"id"`
	}
	missing := fault.New("not_found", "no e7").WithHint("tabwire snapshot")
	const missingJSON = `{"ok":false,"error":{"code":"not_found","message":"no e7","hint":"tabwire snapshot"}`
	located := report.Report{Status: 200, Location: &report.Location{URL: "u"}}
	for _, test := range []struct {
		name           string
		json           bool
		result         verb.Result
		err            error
		stdout, stderr string
	}{
		{"text", false, verb.Result{Text: "done"}, nil, "done\n", ""},
		{"a document", false, verb.Result{Text: "a,b", Verbatim: true}, nil, "a,b", ""},
		{"a failure with something to see", false, verb.Result{Text: "seen"}, missing, "seen\n", "error: no e7 (not_found)\nhint: tabwire snapshot\n"},
		{"a page's lines in a message", false, verb.Result{}, fault.New("failed", "a\nhint: b"), "", "error: a\n| hint: b (failed)\n"},
		{"a secret", false, verb.Result{Text: "is hunter2-hunter2"}, nil, "is ***\n", "note: a secret in this output is masked as ***\n"},
		{"no data", true, verb.Result{Text: "done"}, nil, `{"ok":true,"data":{}}` + "\n", ""},
		{"data and a report", true, verb.Result{Data: data{"<b>", 1}, Report: located}, nil, `{"ok":true,"data":{"id":1,"status":200,"title":"","url":"u","value":"<b>"}}` + "\n", ""},
		{"a failure", true, verb.Result{}, missing, missingJSON + "}\n", ""},
		{"a failure with a report", true, verb.Result{Report: report.Report{TabClosed: true}}, missing, missingJSON + `,"data":{"tab_closed":true}}` + "\n", ""},
		{"a secret in data", true, verb.Result{Data: data{Value: "hunter2-hunter2"}}, nil, `{"ok":true,"data":{"id":0,"value":"***"},"masked":true}` + "\n", ""},
		{"what was printed already", true, verb.Result{Printed: true}, nil, "", ""},
	} {
		process := verbtest.NewProcess(t, nil)
		process.Secrets.Add("hunter2-hunter2")
		status := To(process.Process).Print(verb.Options{JSON: test.json}, test.result, test.err)
		if process.Stdout.String() != test.stdout || process.Stderr.String() != test.stderr || (status == 0) != (test.err == nil) {
			t.Errorf("%s: exit %d, stdout %q, stderr %q", test.name, status, &process.Stdout, &process.Stderr)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsNoSuccess(t *testing.T) {
	for _, asJSON := range []bool{false, true} {
		process := verbtest.NewProcess(t, nil)
		process.Out = fullDisk{}
		status := To(process.Process).Print(verb.Options{JSON: asJSON}, verb.Result{Text: "done"}, nil)
		if status != fault.ExitFailed || !strings.Contains(process.Stderr.String(), "write_failed") {
			t.Errorf("json %v: exit %d, stderr %q", asJSON, status, &process.Stderr)
		}
	}
}

func TestTheLaterOfMergedKeysWins(t *testing.T) {
	line, err := encode(Merged{map[string]int{"b": 1, "a": 1}, nil, Merged{map[string]int{"b": 2}}, Merged(nil)})
	if err != nil || string(line) != `{"a":1,"b":2}`+"\n" {
		t.Errorf("%s, %v", line, err)
	}
}
