package each_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/each"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/rows"
	"tabwire/playbooks/vars"
)

const oneStep = "vars: {x: {required: true}, y: d}\nsteps: [{action: click, selector: '{x}'}]"

func rowsOf(values string) (table []rows.Row) {
	for i, value := range strings.Split(values, " ") {
		table = append(table, rows.Row{Line: i + 2, Values: map[string]any{"x": value}})
	}
	return table
}

// execute runs a batch in which each row's outcome is what run returns for its value.
func execute(ctx context.Context, t *testing.T, batch each.Batch, values string, resume bool, run func(x string) error) ([]each.Result, error) {
	t.Helper()
	book, err := playbooks.Library{Catalog: playbookstest.Catalog{}}.Load("main.yaml")
	if err == nil {
		batch.Jobs, err = each.Jobs(book, each.Inputs{Rows: rowsOf(values)})
	}
	if err == nil {
		batch.Journal, err = each.OpenJournal(ctx, each.Run{Home: "home", Book: book, RowsPath: "rows.csv", Resume: resume}, batch.Jobs)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = batch.Journal.Close() }()
	batch.Run = func(_ context.Context, _ int, job *each.Attempt) (replay.Report, error) {
		if err := job.BeforeActing(); err != nil {
			return replay.Report{}, err
		}
		job.Acted = strings.HasPrefix(vars.Text(job.Given["x"]), "sent")
		outputs := map[string]json.RawMessage{"x": json.RawMessage(vars.JSON(job.Given["x"]))}
		return replay.Report{Outputs: outputs}, run(vars.Text(job.Given["x"]))
	}
	return batch.Execute(ctx)
}

func TestResultsComeInInputOrder(t *testing.T) {
	playbookstest.Load(t, oneStep)
	var order []int
	othersEnded := make(chan struct{})
	batch := each.Batch{
		Parallel: 3,
		OnResult: func(result each.Result) { order = append(order, result.Row) },
		OnProgress: func(ended int) {
			if ended == 3 {
				close(othersEnded)
			}
		},
	}
	_, err := execute(t.Context(), t, batch, "slow b c d", false, func(x string) error {
		if x == "slow" {
			<-othersEnded
		}
		return nil
	})
	if err != nil || !slices.Equal(order, []int{1, 2, 3, 4}) {
		t.Errorf("got %v, %v", order, err)
	}
}

func TestResumeRepeatsNothingEvenAfterRowsMove(t *testing.T) {
	playbookstest.Load(t, oneStep)
	var ran []string
	run := func(x string) error {
		if ran = append(ran, x); x == "bad" {
			return fault.New("not_found", "no match")
		}
		return nil
	}
	if _, err := execute(t.Context(), t, each.Batch{}, "a", true, run); !fault.Is(err, "cannot_resume") {
		t.Fatalf("got %v", err)
	}
	_, err := execute(t.Context(), t, each.Batch{}, "a b bad a c", false, run)
	if err == nil || err.Error() != "row 3: no match; rows done: 1-2; failed: 3; not run: 4-5" {
		t.Fatalf("got %v", err)
	}
	results, err := execute(t.Context(), t, each.Batch{}, "new b a fixed a c", true, run)
	if got := strings.Join(ran, " "); err != nil || got != "a b bad new fixed a c" {
		t.Errorf("ran %s: %v", got, err)
	}
	if earlier := results[1]; earlier.Status != each.DoneEarlier || string(earlier.Outputs["x"]) != `"b"` {
		t.Errorf("got %+v", earlier)
	}
}

func TestInterruptSaysWhereEachRowStands(t *testing.T) {
	playbookstest.Load(t, oneStep)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := execute(ctx, t, each.Batch{KeepGoing: true}, "bad a stop c", false, func(x string) error {
		if x == "bad" {
			return fault.New("not_found", "no match")
		}
		if x == "stop" {
			interrupt()
		}
		return ctx.Err()
	})
	if !fault.Is(err, "interrupted") || err.Error() != "interrupted; rows done: 2; failed: 1; stopped part-way: 3; not run: 4" {
		t.Errorf("got %v", err)
	}
}

func TestTwoRunsCannotShareRows(t *testing.T) {
	playbookstest.Load(t, oneStep)
	_, err := execute(t.Context(), t, each.Batch{}, "a", false, func(string) error {
		_, err := execute(t.Context(), t, each.Batch{}, "a", false, nil)
		return err
	})
	if !fault.Is(err, "already_running") {
		t.Errorf("got %v", err)
	}
}

func TestPrecedenceAndMissingValues(t *testing.T) {
	book := playbookstest.Load(t, oneStep)
	jobs, err := each.Jobs(book, each.Inputs{
		File:  playbooks.Given{"x": "file", "y": "file", "z": "file"},
		Rows:  []rows.Row{{Values: map[string]any{"x": "row", "y": "row"}}},
		Flags: playbooks.Given{"x": "flag"},
	})
	if err != nil || vars.JSON(jobs[0].Given) != `{"x":"flag","y":"row","z":"file"}` {
		t.Errorf("got %v, %v", jobs, err)
	}
	if _, err := each.Jobs(book, each.Inputs{RowsPath: "r.csv", Rows: rowsOf("a  c")}); err == nil || !strings.HasPrefix(err.Error(), "r.csv:3: ") {
		t.Errorf("got %v", err)
	}
}

func TestARowStaysInDoubtUntilItIsDone(t *testing.T) {
	playbookstest.Load(t, oneStep)
	var ran []string
	failing := func(x string) error {
		if ran = append(ran, x); x == "sent" {
			return fault.New("timeout", "no confirmation")
		}
		return nil
	}
	for _, run := range []struct {
		batch      each.Batch
		rows       string
		resume     bool
		code, runs string
	}{
		{each.Batch{}, "a sent c", false, "timeout", "a sent"},
		{each.Batch{}, "a sent c", false, "part_done", ""},
		{each.Batch{}, "a", false, "part_done", ""},
		{each.Batch{}, "c sent a", true, "in_doubt", "c"},
		{each.Batch{RetryInDoubt: true}, "a sent c", true, "timeout", "sent"},
		{each.Batch{}, "a sent c", true, "in_doubt", ""},
		{each.Batch{}, "a c", true, "", ""},
		{each.Batch{}, "a c", false, "", "a c"},
		{each.Batch{}, "a c d", false, "part_done", ""},
		{each.Batch{}, "007 12.50 03.01.2027 sent", false, "timeout", "007 12.50 03.01.2027 sent"},
		{each.Batch{}, "7 12,5 1/3/2027 8", true, "in_doubt", "8"},
	} {
		ran = nil
		_, err := execute(t.Context(), t, run.batch, run.rows, run.resume, failing)
		if got := strings.Join(ran, " "); got != run.runs || (err != nil) != (run.code != "") || (err != nil && !fault.Is(err, run.code)) {
			t.Fatalf("%+v: ran %q, %v", run, got, err)
		}
	}
}

// A run that is killed, or finds the disk full, leaves some start of its journal.
func TestNoCutOfTheJournalRepeatsARowThatActed(t *testing.T) {
	playbookstest.Load(t, oneStep)
	journal := func() string {
		paths, _ := filepath.Glob("home/progress/*.jsonl")
		return paths[0]
	}
	sizeWhenActing := map[string]int{}
	if _, err := execute(t.Context(), t, each.Batch{}, "a b", false, func(x string) error {
		written, err := os.ReadFile(journal())
		sizeWhenActing[x] = len(written)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(journal())
	if strings.Contains(string(whole), `"a"`) {
		t.Errorf("an output is in the clear: %s", whole)
	}
	for size := sizeWhenActing["a"]; size <= len(whole); size += 5 {
		playbookstest.Write(t, journal(), string(whole[:size]))
		results, _ := execute(t.Context(), t, each.Batch{}, "a b", true, func(string) error { return nil })
		for i, x := range []string{"a", "b"} {
			if ran := results[i].Status == each.Done; ran == (size >= sizeWhenActing[x]) {
				t.Fatalf("cut at %d, row %s is %s", size, x, results[i].Status)
			}
		}
	}
}

func TestAMistypedColumnLeavesNoDefaultInForce(t *testing.T) {
	book := playbookstest.Load(t, "vars: {x: a, amount: 1, rate: 2}\nsteps: [{action: click, selector: a}]")
	for column, refused := range map[string]bool{"Amoumt": true, "amount2": false, "date": false, "account": false} {
		if _, err := each.Jobs(book, each.Inputs{Rows: rowsOf("a"), Unused: []string{column}}); fault.Is(err, "invalid_rows") != refused {
			t.Errorf("%s: got %v", column, err)
		}
	}
	if _, err := each.Jobs(book, each.Inputs{Rows: rowsOf("a"), Unused: []string{"Amoumt"}, Flags: playbooks.Given{"amount": "1"}}); err != nil {
		t.Error(err)
	}
}
