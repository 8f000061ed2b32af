package actionlog

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const writerHome = "ACTIONLOG_TEST_HOME"

// With writerHome set, the test binary is a writer that says when each entry is in, and goes on until it is killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(writerHome)
	if dir == "" {
		os.Exit(m.Run())
	}
	for i := 1; ; i++ {
		if err := logIn(dir).Append(context.Background(), fmt.Appendf(nil, `{"writer":%d,"count":%d}`, os.Getpid(), i)); err != nil {
			panic(err)
		}
		fmt.Println(i)
	}
}

func logIn(dir string) Log {
	log, _ := Open(home.Dir(dir), "default")
	return log
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// numbered reads a log, and checks that its numbers have no gap and no repeat.
func numbered(t *testing.T, log Log) (entries []gjson.Result) {
	t.Helper()
	lines, err := log.Read(t.Context())
	must(t, err)
	for i, line := range lines {
		if entries = append(entries, gjson.ParseBytes(line)); entries[i].Get("n").Int() != entries[0].Get("n").Int()+int64(i) {
			t.Fatalf("%s follows %s", line, lines[i-1])
		}
	}
	return entries
}

func TestParallelWritersThatAreKilledLoseNothing(t *testing.T) {
	const writers, confirmed = 4, 25
	dir := t.TempDir()
	t.Run("write", func(t *testing.T) {
		ended := make(chan error)
		for range writers {
			writer := exec.Command(os.Args[0])
			writer.Env = append(os.Environ(), writerHome+"="+dir)
			out, err := writer.StdoutPipe()
			must(t, err)
			must(t, writer.Start())
			go func() {
				for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != fmt.Sprint(confirmed); {
					continue
				}
				err := writer.Process.Kill()
				_ = writer.Wait() // It reports the kill.
				ended <- err
			}()
		}
		for range writers {
			must(t, <-ended)
		}
	})
	counts := map[int64]int64{}
	for _, entry := range numbered(t, logIn(dir)) {
		if counts[entry.Get("writer").Int()]++; counts[entry.Get("writer").Int()] != entry.Get("count").Int() {
			t.Fatalf("an entry is missing before %s", entry.Raw)
		}
	}
	for writer, count := range counts {
		if count < confirmed || len(counts) != writers {
			t.Errorf("writer %d of %d has %d entries", writer, len(counts), count)
		}
	}
}

func TestHalfALineSpoilsNoOther(t *testing.T) {
	log := logIn(t.TempDir())
	must(t, log.Append(t.Context(), []byte(`{"long":"`+strings.Repeat("x", 2*tailBytes)+`"}`)))
	must(t, log.Append(t.Context(), []byte(`{"torn":true}`)))
	info, err := os.Stat(log.current)
	must(t, err)
	must(t, os.Truncate(log.current, info.Size()-3))
	must(t, log.Append(t.Context(), []byte(`{"last":true}`)))
	if entries := numbered(t, log); len(entries) != 2 || !entries[1].Get("last").Bool() {
		t.Errorf("got %d entries", len(entries))
	}
}

func TestTheLogIsBoundedAndGoesOnCounting(t *testing.T) {
	log := logIn(t.TempDir())
	log.fileLimit = 2000
	for range 200 {
		must(t, log.Append(t.Context(), []byte(`{"action":"click"}`)))
	}
	entries := numbered(t, log)
	if len(entries) < 12 || len(entries) > 28 || entries[len(entries)-1].Get("n").Int() != 200 {
		t.Errorf("it holds %d entries, up to %s", len(entries), entries[len(entries)-1].Raw)
	}
}

func TestANewerLogIsLeftAlone(t *testing.T) {
	log := logIn(t.TempDir())
	const newer = "\n" + `{"version":3,"n":1}`
	must(t, home.Write(log.current, []byte(newer)))
	_, readErr := log.Read(t.Context())
	_, clearErr := log.Clear(t.Context())
	for _, err := range []error{readErr, clearErr, log.Append(t.Context(), []byte(`{"a":1}`))} {
		if !fault.Is(err, "newer_format") {
			t.Errorf("got %v", err)
		}
	}
	if text, _ := os.ReadFile(log.current); string(text) != newer {
		t.Errorf("it now holds %q", text)
	}
}

func TestARecordingKeepsItsBeginning(t *testing.T) {
	log := logIn(t.TempDir())
	log.fileLimit = 2000
	_, err := log.Start(t.Context(), "")
	must(t, err)
	for range 200 {
		must(t, log.Append(t.Context(), []byte(`{"action":"click"}`)))
	}
	if entries := numbered(t, log); len(entries) != 200 {
		t.Errorf("it holds %d entries", len(entries))
	}
}

func TestALogOfVersion1IsSealedByItsNextEntry(t *testing.T) {
	log := logIn(t.TempDir())
	must(t, home.Write(log.older, []byte("\n"+`{"version":1,"n":7,"value":"typed-older"}`)))
	must(t, home.Write(log.current, []byte("\n"+`{"version":1,"n":8,"value":"typed-current"}`)))
	must(t, home.Write(log.recording, []byte(`{"version":1,"from":7,"url":"https://a.test/typed-url"}`)))
	must(t, log.Append(t.Context(), []byte(`{"value":"typed-new"}`)))
	for _, path := range []string{log.older, log.current, log.recording} {
		if text, err := os.ReadFile(path); err != nil || strings.Contains(string(text), "typed-") {
			t.Errorf("%s holds %s (%v)", path, text, err)
		}
	}
	recording, err := log.Recording()
	must(t, err)
	if got := fmt.Sprint(numbered(t, log), recording.URL); got != `[{"n":7,"value":"typed-older"} {"n":8,"value":"typed-current"} {"n":9,"value":"typed-new"}]https://a.test/typed-url` {
		t.Errorf("got %s", got)
	}
}

func TestALogWhoseKeyIsLostSaysSoAndCanBeCleared(t *testing.T) {
	dir := t.TempDir()
	must(t, logIn(dir).Append(t.Context(), []byte(`{"a":1}`)))
	must(t, os.RemoveAll(home.Dir(dir).Path("keys")))
	must(t, logIn(dir).Append(t.Context(), []byte(`{"a":2}`)))
	if _, err := logIn(dir).Read(t.Context()); !fault.Is(err, "damaged_file") {
		t.Errorf("got %v", err)
	}
	if cleared, err := logIn(dir).Clear(t.Context()); cleared != 2 || err != nil {
		t.Errorf("cleared %d: %v", cleared, err)
	}
}

func BenchmarkAppend(b *testing.B) {
	dir, entry := b.TempDir(), []byte(`{"text":"`+strings.Repeat("x", 600)+`"}`)
	for b.Loop() {
		must(b, logIn(dir).Append(b.Context(), entry))
	}
}
