package e2e

import (
	"bufio"
	"fmt"
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

func TestPipeHoldsAConversation(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t, "")
	site.Page("page.html", `<button onclick="this.textContent = +this.textContent + 1">0</button>`)
	pipe := harness.NewCLI(t, harness.Headless(t)).Command("pipe", "--json", "--keep-going")
	in, inErr := pipe.StdinPipe()
	out, outErr := pipe.StdoutPipe()
	if inErr != nil || outErr != nil || pipe.Start() != nil {
		t.Fatal("cannot start the pipe")
	}
	defer func() { _ = pipe.Process.Kill() }()
	answers := bufio.NewScanner(out)
	ask := func(line string) gjson.Result {
		fmt.Fprint(in, line+"\r\n")
		if !answers.Scan() {
			t.Fatalf("no answer to %s", line)
		}
		return gjson.Parse(answers.Text())
	}

	ask("\ufeffgoto " + site.URL + "/page.html")
	if answer := ask("no-such-verb"); answer.Get("error.code").Str != "unknown_verb" || answer.Get("step").Int() != 2 {
		t.Fatalf("got %s", answer)
	}
	for want := int64(1); want <= 3; want++ {
		if answer := ask("click button"); !answer.Get("ok").Bool() || answer.Get("data.view").Exists() {
			t.Fatalf("got %s", answer)
		}
		if got := ask("eval +document.body.innerText").Get("data.value").Int(); got != want {
			t.Fatalf("the count is %d, want %d", got, want)
		}
	}

	// An interrupt ends a pipe that is waiting for a line.
	if err := pipe.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if !answers.Scan() || gjson.Get(answers.Text(), "error.code").Str != "interrupted" {
		t.Errorf("the last line is %s", answers.Text())
	}
	if exit := harness.ExitStatus(t, pipe.Wait()); exit != 130 {
		t.Errorf("exit status %d", exit)
	}
}
