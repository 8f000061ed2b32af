package actionlog

import (
	"context"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/internal/home"
)

// Close deletes the log of a session that has ended, as far as no recording needs it. Its own recording keeps it
// until that is stopped. Another session's gets the actions in the tabs that it opened.
func (l Log) Close(ctx context.Context) error {
	recording, unreadable := l.Recording()
	last, _, _ := l.last() // A log that cannot be read goes too.
	if recording != nil && recording.ClosedAt == last.Number+1 {
		return nil
	}
	recorders, _ := l.keys.Home.Names(Folder, recordingSuffix)
	for _, name := range recorders {
		if name != l.name {
			if err := l.handOver(ctx, named(l.keys.Home, name)); err != nil {
				return err
			}
		}
	}
	if recording != nil {
		recording.ClosedAt = last.Number + 1
		return l.save(ctx, *recording)
	}
	if unreadable == nil {
		return l.removeFiles()
	}
	return nil
}

func (l Log) removeFiles() error {
	defer home.RemoveLock(l.lock)
	return errors.Join(remove(l.older), remove(l.current))
}

func (l Log) handOver(ctx context.Context, recorder Log) error {
	// A log that cannot be read has nothing to give or to take, and must not keep a session from closing.
	recording, _ := recorder.Recording()
	theirs, _ := recorder.Read(ctx)
	var opened []string
	for _, entry := range theirs {
		if recording != nil && int(gjson.GetBytes(entry, "n").Int()) >= recording.From {
			for _, id := range gjson.GetBytes(entry, "opened").Array() {
				opened = append(opened, id.Str)
			}
		}
	}
	if opened == nil {
		return ctx.Err()
	}
	lines, _ := l.lines()
	for _, stored := range lines {
		if object, err := l.object(ctx, stored); err == nil && slices.Contains(opened, gjson.GetBytes(object, "tab").Str) {
			if err := recorder.Append(ctx, object); err != nil {
				return err
			}
		}
	}
	return nil
}
