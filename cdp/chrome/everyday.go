package chrome

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/internal/fault"
)

// Announcement is where a person's own browser says that it listens.
type Announcement struct {
	Port       int
	SocketPath string
	written    time.Time
}

// FindEveryday finds the person's own browser with remote debugging on; of several, the one switched on last.
func FindEveryday(ctx context.Context) (Announcement, error) {
	var found []Announcement
	for _, folder := range everydayFolders(runtime.GOOS) {
		if announcement, ok := readAnnouncement(filepath.Join(folder, "DevToolsActivePort")); ok {
			found = append(found, announcement)
		}
	}
	slices.SortStableFunc(found, func(a, b Announcement) int { return b.written.Compare(a.written) })
	for i, each := range found {
		// The file outlives its browser. The last one needs no test: connecting to it is one.
		if i == len(found)-1 || each.listens(ctx) {
			return each, nil
		}
	}
	return Announcement{}, fault.New("no_browser", "no browser of yours has remote debugging on").
		WithHint("open chrome://inspect/#remote-debugging in it and turn the switch on, or leave out --cdp to use a managed profile")
}

func readAnnouncement(path string) (Announcement, bool) {
	text, _ := os.ReadFile(path)
	info, err := os.Stat(path)
	lines := strings.Fields(string(text))
	if err != nil || len(lines) < 2 || !strings.HasPrefix(lines[1], "/devtools/browser") {
		return Announcement{}, false
	}
	port, err := strconv.ParseUint(lines[0], 10, 16)
	return Announcement{Port: int(port), SocketPath: lines[1], written: info.ModTime()}, err == nil
}

// listens opens a bare TCP connection, for which the browser asks no approval.
func (a Announcement) listens(ctx context.Context) bool {
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(a.Port)))
	if err == nil {
		_ = connection.Close()
	}
	return err == nil
}

// everydayFolders lists where browsers keep their default profiles.
func everydayFolders(system string) (folders []string) {
	add := func(base, suffix string, names ...string) {
		for _, name := range names {
			if base != "" {
				folders = append(folders, filepath.Join(base, name, suffix))
			}
		}
	}
	const brave = "BraveSoftware/Brave-Browser"
	config, _ := os.UserConfigDir()
	switch system {
	case "darwin":
		add(config, "", "Google/Chrome", "Google/Chrome Beta", "Google/Chrome Dev", "Google/Chrome Canary", "Chromium", brave, "Microsoft Edge")
	case "windows":
		add(os.Getenv("LocalAppData"), "User Data",
			"Google/Chrome", "Google/Chrome Beta", "Google/Chrome Dev", "Google/Chrome SxS", "Chromium", brave, "Microsoft/Edge")
	default:
		add(config, "", "google-chrome", "google-chrome-beta", "google-chrome-unstable", "chromium", brave, "microsoft-edge")
		add(os.Getenv("HOME"), "", "snap/chromium/common/chromium",
			".var/app/com.google.Chrome/config/google-chrome", ".var/app/org.chromium.Chromium/config/chromium")
	}
	return folders
}
