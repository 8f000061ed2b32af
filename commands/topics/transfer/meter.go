package transfer

import (
	"fmt"
	"io"
	"time"

	"tabwire/commands/output"
)

const meterEvery = 200 * time.Millisecond

// meter shows a transfer's progress, unless it is over at once.
type meter struct {
	*output.StatusLine
	due time.Time
}

func newMeter(stream io.Writer) *meter {
	return &meter{StatusLine: output.NewStatusLine(stream), due: time.Now().Add(meterEvery)}
}

func (m *meter) show(received, total int64) {
	if time.Now().Before(m.due) {
		return
	}
	m.due = time.Now().Add(meterEvery)
	text := output.Size(received)
	if total > 0 {
		text += fmt.Sprintf(" of %s (%d%%)", output.Size(total), 100*received/total)
	}
	m.Show(text)
}
