package chrome

import (
	"context"
	_ "embed"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const (
	pollInterval = 10 * time.Millisecond
	// Another program may take the free port before the browser binds it.
	portAttempts = 3
)

// firstPreferences turns off the bubbles that cover a page or keep what was typed into it.
//
//go:embed preferences.json
var firstPreferences []byte

// Launch returns the profile's browser, and starts it if it is not running. Of several racing calls one starts it.
// A running browser that differs from what the options ask for is an error.
func (p Profile) Launch(ctx context.Context, options Options) (inst Instance, started bool, err error) {
	if err := errors.Join(home.CheckName("profile", p.Name), options.check()); err != nil {
		return Instance{}, false, fault.From(err)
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
		return last, false, nil
	}
	planned, err := options.plan(last.Browser)
	if err != nil {
		return Instance{}, false, err
	}
	for range portAttempts {
		if inst, err = p.start(ctx, planned, last.Browser); !fault.Is(err, codePortTaken) {
			break
		}
	}
	return inst, err == nil, err
}

func (p Profile) start(ctx context.Context, inst Instance, usualBrowser string) (Instance, error) {
	err := p.seedPreferences()
	if err == nil {
		inst.Port, err = freePort(ctx)
	}
	if err == nil {
		inst.PID, err = p.spawn(inst)
	}
	if err != nil {
		return Instance{}, err
	}
	if err = p.save(inst); err == nil {
		inst.SocketPath, err = p.awaitSocket(ctx, inst)
	}
	if err == nil {
		err = p.save(inst)
	}
	if err != nil {
		kill(inst.PID)
		return Instance{}, errors.Join(err, p.forget(usualBrowser))
	}
	return inst, nil
}

// spawn gives the browser a log file and nothing of ours, so that a pipe from tabwire closes when tabwire ends.
func (p Profile) spawn(inst Instance) (pid int, err error) {
	// A dying earlier run may still write to the old file.
	_ = os.Remove(p.LogPath())
	log, err := os.OpenFile(p.LogPath(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, home.FileMode)
	if err != nil {
		return 0, home.WriteFailure(p.LogPath(), err)
	}
	defer log.Close()

	browser := exec.Command(inst.Executable, arguments(inst, p.DataDir(), os.Geteuid() == 0)...) //nolint:noctx // It outlives the command.
	browser.Stdout, browser.Stderr = log, log
	detach(browser)
	if err := browser.Start(); err != nil {
		return 0, fault.New(codeDied, "cannot start the browser: %w", err).WithHint("set CHROME_PATH to a browser that runs")
	}
	// A browser that dies at once must be reaped to be seen as gone.
	go func() { _ = browser.Wait() }()
	return browser.Process.Pid, nil
}

func (p Profile) seedPreferences() error {
	path := filepath.Join(p.DataDir(), "Default", "Preferences")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return home.Write(path, firstPreferences)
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
