package transfer

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

const meterEvery = 200 * time.Millisecond

// meter shows a transfer's progress on one line of a terminal, and nowhere else.
type meter struct {
	terminal io.Writer
	due      time.Time
	drawn    bool
}

func newMeter(stream io.Writer) *meter {
	m := &meter{due: time.Now().Add(meterEvery)}
	if file, ok := stream.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		m.terminal = stream
	}
	return m
}

func (m *meter) show(received, total int64) {
	if m.terminal == nil || time.Now().Before(m.due) {
		return
	}
	m.due, m.drawn = time.Now().Add(meterEvery), true
	fmt.Fprint(m.terminal, "\r\x1b[K", byteCount(received))
	if total > 0 {
		fmt.Fprintf(m.terminal, " of %s (%d%%)", byteCount(total), 100*received/total)
	}
}

func (m *meter) clear() {
	if m.drawn {
		fmt.Fprint(m.terminal, "\r\x1b[K")
	}
}

func byteCount(bytes int64) string {
	switch {
	case bytes < 1e3:
		return fmt.Sprintf("%dB", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%.1fkB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1fMB", float64(bytes)/1e6)
}
