package transfer

import (
	"fmt"
	"io"
	"time"

	"tabwire/commands/verb"
)

const meterEvery = 200 * time.Millisecond

// meter shows a transfer's progress, unless it is over at once.
type meter struct {
	*verb.StatusLine
	due time.Time
}

func newMeter(stream io.Writer) *meter {
	return &meter{StatusLine: verb.NewStatusLine(stream), due: time.Now().Add(meterEvery)}
}

func (m *meter) show(received, total int64) {
	if time.Now().Before(m.due) {
		return
	}
	m.due = time.Now().Add(meterEvery)
	text := byteCount(received)
	if total > 0 {
		text += fmt.Sprintf(" of %s (%d%%)", byteCount(total), 100*received/total)
	}
	m.Show(text)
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
