package chrome

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const (
	pollInterval = 10 * time.Millisecond
	// Another program may take the free port before the browser binds it.
	portAttempts = 3
)

// Launch returns the profile's browser, and starts it if it is not running. Of several racing calls one starts it.
// A running browser that differs from what the options ask for is an error.
func (p Profile) Launch(ctx context.Context, options Options) (inst Instance, started bool, err error) {
	_, unknown := choose(options.Browser)
	options.Settings, err = options.checked()
	if err := cmp.Or(home.CheckName("profile", p.Name), unknown, err); err != nil {
		return Instance{}, false, err
	}
	unlock, err := p.lock(ctx)
	if err != nil {
		return Instance{}, false, err
	}
	defer unlock()

	last, running, err := p.resume(ctx)
	if err != nil {
		return Instance{}, false, err
	}
	if running {
		if difference := options.unmetBy(last); difference != "" {
			return Instance{}, false, fault.New("already_running", "the browser is already running %s", difference).
				WithHint("%s    # closes its tabs; then launch again", p.Command("quit"))
		}
		return last, false, p.rememberAsked(options)
	}
	var remembered Settings
	if !options.Reset {
		if remembered, err = p.Remembered(); err != nil {
			return Instance{}, false, err
		}
	}
	planned, err := options.plan(last.Browser, remembered)
	if err == nil {
		inst, err = p.startOnFreePort(ctx, planned, last.Browser)
	}
	if err != nil && remembered.missingFrom(options.Settings) != "" {
		err = fault.Reworded(err, "", " (the profile remembers "+strings.Join(remembered.Shown().Words(), " ")+"; launch --reset forgets that)")
	}
	return inst, err == nil, err
}

// rememberAsked keeps settings that the running browser happens to meet.
func (p Profile) rememberAsked(options Options) error {
	if options.Reset {
		return p.remember(options.Settings)
	}
	if len(options.Words()) == 0 {
		return nil
	}
	remembered, err := p.Remembered()
	if err != nil {
		return err
	}
	return p.remember(options.over(remembered))
}

func (p Profile) startOnFreePort(ctx context.Context, planned Instance, usualBrowser string) (inst Instance, err error) {
	trusted, err := readTrust(planned.Settings.Certificates)
	if err == nil {
		err = p.moveWithinReach(planned.Executable)
	}
	if err == nil {
		err = p.writePreferences(trusted.authorities)
	}
	if err != nil {
		return Instance{}, err
	}
	for range portAttempts {
		if inst, err = p.start(ctx, planned, trusted, usualBrowser); !fault.Is(err, codePortTaken) {
			break
		}
	}
	return inst, err
}

func (p Profile) start(ctx context.Context, inst Instance, trusted trust, usualBrowser string) (_ Instance, err error) {
	if inst.Port, err = freePort(ctx); err == nil {
		inst.PID, err = p.spawn(inst.Executable, arguments(inst, p.DataDir(), trusted, os.Geteuid() == 0))
	}
	if err != nil {
		return Instance{}, err
	}
	if err = p.save(inst); err == nil {
		inst.SocketPath, err = p.awaitSocket(ctx, inst)
	}
	if err == nil {
		err = p.finishStart(ctx, &inst)
	}
	if err != nil {
		kill(inst.PID)
		awaitHelpers(context.WithoutCancel(ctx), inst)
		return Instance{}, errors.Join(err, p.forget(usualBrowser))
	}
	return inst, nil
}

// finishStart sets up a browser that listens, and only then records it as one that commands may use.
func (p Profile) finishStart(ctx context.Context, inst *Instance) error {
	if err := inst.setUp(ctx); err != nil {
		return err
	}
	if err := p.remember(inst.Settings); err != nil {
		return err
	}
	return p.save(*inst)
}

// spawn gives the browser a log file and nothing of ours, so that a pipe from tabwire closes when tabwire ends.
func (p Profile) spawn(executable string, args []string) (pid int, err error) {
	// A dying earlier run may still write to the old file.
	_ = os.Remove(p.LogPath())
	log, err := os.OpenFile(p.LogPath(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, home.FileMode)
	if err != nil {
		return 0, home.WriteFailure(p.LogPath(), err)
	}
	defer log.Close()

	browser, err := startDetached(func() *exec.Cmd {
		browser := exec.Command(executable, args...) //nolint:noctx // It outlives the command.
		browser.Stdout, browser.Stderr = log, log
		return browser
	})
	if err != nil {
		return 0, fault.New(codeDied, "cannot start the browser: %w", err).WithHint("set CHROME_PATH to a browser that runs")
	}
	// A browser that dies at once must be reaped to be seen as gone.
	go func() { _ = browser.Wait() }()
	return browser.Process.Pid, nil
}

func freePort(ctx context.Context) (int, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", "127.0.0.1:0")
	if err != nil {
		return 0, fault.New("port_taken", "there is no free loopback port: %w", err).
			WithHint("allow this process to listen on 127.0.0.1, or use --cdp")
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// poll returns when done does, or with the context's error.
func poll(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
	return nil
}
