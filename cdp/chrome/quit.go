package chrome

import (
	"context"
	"errors"
	"time"

	"tabwire/internal/fault"
)

// The network process writes the cookies, and may outlast the main one. A program opened from a page may stay for good.
const helperTimeout = 3 * time.Second

// Quit ends the profile's browser and returns once it has written its cookies and gone.
// closeBrowser sends Browser.close. A browser that has not gone by the deadline is killed, which is an error.
func (p Profile) Quit(ctx context.Context, closeBrowser func(context.Context, Instance) error) (wasRunning bool, err error) {
	if last, err := p.load(); err != nil || last.PID == 0 {
		return false, err
	}
	unlock, err := p.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()

	inst, running, err := p.resume(ctx)
	switch {
	case fault.Is(err, "browser_stuck"):
		return true, p.force(inst)
	case err != nil:
		return false, err
	case running:
		// The socket often closes before the answer comes, so only the exit tells whether this worked.
		_ = closeBrowser(ctx, inst)
		if err := awaitExit(ctx, inst); errors.Is(err, context.DeadlineExceeded) {
			return true, p.force(inst)
		} else if err != nil {
			return true, err
		}
	}
	return running, p.forget(inst.Browser)
}

func awaitExit(ctx context.Context, inst Instance) error {
	if err := poll(ctx, func() bool { return !alive(inst.PID) }); err != nil {
		return err
	}
	awaitHelpers(ctx, inst)
	return nil
}

func awaitHelpers(ctx context.Context, inst Instance) {
	ctx, cancel := context.WithTimeout(ctx, helperTimeout)
	defer cancel()
	_ = poll(ctx, func() bool { return !groupAlive(inst.PID) })
}

// force kills only a process that is known to hold this profile: a recorded id may have passed to another program.
func (p Profile) force(inst Instance) error {
	if !p.isHeldBy(inst.PID) {
		return fault.New("browser_stuck", "the browser does not close, and process %d may not be it", inst.PID).
			WithHint("end the browser with the system's task manager")
	}
	kill(inst.PID)
	awaitHelpers(context.Background(), inst)
	if err := p.forget(inst.Browser); err != nil {
		return err
	}
	return fault.New("browser_killed", "the browser did not close and was killed, so its newest cookies may be lost").
		WithHint("%s", p.Command("launch"))
}
