package chrome

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

const (
	codeDied      = "browser_died"
	codePortTaken = "port_taken"

	reasonLines     = 2
	reasonLineChars = 240
)

// awaitSocket reads the socket's path from the browser's own output. Asking the port could reach another browser.
func (p Profile) awaitSocket(ctx context.Context, inst Instance) (path string, failure error) {
	const listening = "DevTools listening on "
	err := poll(ctx, func() bool {
		lives := groupAlive(inst.PID)
		data, _ := os.ReadFile(p.LogPath())
		log := string(data)
		_, rest, _ := strings.Cut(log, listening)
		address, _, announced := strings.Cut(rest, "\n")
		guid, ours := strings.CutPrefix(strings.TrimSpace(address), fmt.Sprintf("ws://127.0.0.1:%d/", inst.Port))
		switch {
		case !lives:
			failure = p.explainDeath(log)
		case announced && ours:
			path = "/" + guid
		case announced || strings.Contains(log, "Cannot start http server for devtools"):
			failure = fault.New(codePortTaken, "the browser could not listen on port %d", inst.Port).
				WithHint("%s", p.Command("launch"))
		}
		return path != "" || failure != nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return "", fault.New("browser_stuck", "%s did not open its debugging port in time", quote.Line(inst.Executable)).
			WithHint("%s    # its output is in %s", p.Command("launch --timeout 2m"), quote.Shell(p.LogPath()))
	}
	return path, errors.Join(err, failure)
}

// explainDeath gives the browser's last words, and the way out where the cause is a known one.
func (p Profile) explainDeath(log string) error {
	hint := "cat " + quote.Shell(p.LogPath())
	for _, known := range []struct{ sign, hint string }{
		{"Missing X server", p.Command("launch --headless")},
		{"Failed to connect to Wayland", p.Command("launch --headless")},
		{"No usable sandbox", "allow unprivileged user namespaces, or install the browser's sandbox package (chromium-sandbox)"},
		{"error while loading shared libraries", "install the browser from the system's packages, which bring its libraries"},
		{"Opening in existing browser session", "close the browser that is open on " + quote.Shell(p.DataDir()) + ", or use another --profile"},
		{"ProcessSingleton", "close any browser that is open on " + quote.Shell(p.DataDir())},
	} {
		if strings.Contains(log, known.sign) {
			hint = known.hint
		}
	}
	return fault.New(codeDied, "the browser exited while starting: %s", lastWords(log)).WithHint("%s", hint)
}

// lastWords prefers a fatal line to the stack trace that follows it.
func lastWords(log string) string {
	var lines []string
	for line := range strings.Lines(log) {
		fatal := strings.Contains(line, ":FATAL:")
		if _, message, prefixed := strings.Cut(line, "] "); prefixed && line[0] == '[' {
			line = message
		}
		if line = quote.Line(quote.Clip(strings.TrimSpace(line), reasonLineChars)); fatal {
			return line
		}
		lines = append(lines, line)
	}
	if lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" }); len(lines) == 0 {
		return "it printed nothing"
	}
	return strings.Join(lines[max(0, len(lines)-reasonLines):], " / ")
}
