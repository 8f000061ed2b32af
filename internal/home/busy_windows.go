package home

import (
	"errors"
	"time"

	"golang.org/x/sys/windows"
)

// whenFree repeats a step that fails because another command, or a virus scanner, has the file open for a moment.
func whenFree(step func() error) error {
	const limit, pause = 2 * time.Second, 5 * time.Millisecond
	for started := time.Now(); ; time.Sleep(pause) {
		err := step()
		busy := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !busy || time.Since(started) > limit {
			return err
		}
	}
}
