package each_test

import (
	"encoding/json"
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/each"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/rows"
)

func resultsOf(t *testing.T, book *playbooks.Playbook, content string, results ...each.Result) string {
	t.Helper()
	table, err := rows.Read(rows.Source{Path: rows.Stdin, In: strings.NewReader(content)}, book.Inputs)
	if err != nil {
		t.Fatal(err)
	}
	jobs, err := each.Jobs(book, each.Inputs{Rows: table.Rows})
	if err != nil {
		t.Fatal(err)
	}
	shared := &secret.Redactor{}
	shared.Add("fetched-from-a-vault")
	return string(each.NewResultsCSV(book, table, jobs, shared).Bytes(results))
}

func TestResultsKeepEveryColumnApart(t *testing.T) {
	book := playbookstest.Load(t, "steps: [{action: read, selector: '{x}', output: note}, {action: read, selector: a, output: id}]")
	outputs := map[string]json.RawMessage{"note": []byte(`"=1+1"`), "id": []byte(`null`), "error": []byte(`["a"]`)}
	done, failed := each.Result{Status: each.Done, Outputs: outputs}, each.Result{Status: each.Failed, InDoubt: true, Error: fault.New("failed", "no\nway")}
	const header, first, second = "x,Status,note,status,error,output_note,id,output_error\n", `a,new,'@b,ok,,'=1+1,,"[""a""]"` + "\n", "-5,,,failed,\"in doubt: it may have acted. no\nway\",,,\n"
	want := strings.Replace(header, "Status", "input_Status", 1) + first + second
	for _, content := range []string{"Title\nx\tStatus\tnote\na\tnew\t@b\n-5", `{"x": "a", "Status": "new", "note": "@b"} {"note": null, "x": -5}`} {
		if got := resultsOf(t, book, content, done, failed); got != want {
			t.Errorf("%q: got\n%s", content, got)
		}
	}
	if got := resultsOf(t, book, "x;y\nZoë,=A1;-1,5", each.Result{Status: each.NotRun}); got != "\ufeffx;y;status;error;note;id\nZoë,'=A1;-1,5;not_run;;;\n" {
		t.Errorf("got %q", got)
	}
}

func TestResultsHoldNoSecretOfARowThatNeverRan(t *testing.T) {
	book := playbookstest.Load(t, `
vars: {a: {secret: true}, user: {required: true}}
steps: [{action: invoke, playbook: inner.yaml, vars: {word: "{b}", name: "{user}"}}]`,
		"inner.yaml", "vars: {word: {secret: true}}\nsteps: [{action: fill, selector: '{name}', secret: '{word}'}]")
	got := resultsOf(t, book, "user,a,b,Old password,CVV,link,note\nann,12,tin-lantern-77,x,123,/?k=tin-lantern-77,fetched-from-a-vault", each.Result{Status: each.NotRun})
	if _, row, _ := strings.Cut(got, "\n"); row != "ann,***,***,***,***,/?k=***,***,not_run,\n" {
		t.Errorf("got %s", got)
	}
}
