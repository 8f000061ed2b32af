// Package harness gives tests the real things to work on: the tabwire binary, Chromium, fixture sites and Gitea.
// All of them stay on loopback. A package that uses it has: func TestMain(m *testing.M) { harness.Main(m) }
package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
)

// Timeout bounds every wait. It is long because a loaded machine must not fail a test.
const Timeout = 90 * time.Second

const pollInterval = 10 * time.Millisecond

// T is the part of testing.TB that the harness needs. Scenarios and benchmarks have their own.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// shared holds what outlives one test.
var shared struct {
	sync.Mutex
	idle     []*Browser
	shutdown []func()
}

// Main runs the tests, and then ends everything that they shared.
func Main(m *testing.M) {
	defer Shutdown()
	m.Run()
}

// Shutdown ends the shared browsers and the display, and removes their files.
func Shutdown() {
	shared.Lock()
	steps := shared.shutdown
	shared.shutdown, shared.idle = nil, nil
	shared.Unlock()
	for _, step := range slices.Backward(steps) {
		step()
	}
}

func atShutdown(step func()) {
	shared.Lock()
	defer shared.Unlock()
	shared.shutdown = append(shared.shutdown, step)
}

// scratchDir makes a folder that lasts until Shutdown. Its path is short, as a browser puts a socket in it.
func scratchDir() (string, error) {
	dir, err := os.MkdirTemp("", "tw")
	if err == nil {
		atShutdown(func() { _ = os.RemoveAll(dir) })
	}
	return dir, err
}

// Root returns the checkout's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

var buildBinary = sync.OnceValues(func() (string, error) {
	dir, err := scratchDir()
	if err != nil {
		return "", err
	}
	build := exec.Command("go", "build", "-o", dir, ".")
	build.Dir, build.Env = Root(), append(os.Environ(), "CGO_ENABLED=0") // As it is shipped.
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(dir, "tabwire"))
})

// Binary returns the path of tabwire, built once from this checkout.
func Binary(t T) string {
	t.Helper()
	if given := os.Getenv("TABWIRE_TEST_BINARY"); given != "" {
		return given
	}
	path, err := buildBinary()
	check(t, err)
	return path
}

// Eventually waits until done, and fails the test if that never comes.
func Eventually(t T, what string, done func() bool) {
	t.Helper()
	if !within(Timeout, done) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

func within(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func check(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}
