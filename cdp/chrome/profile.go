// Package chrome finds, starts and ends the managed browser: a Chromium on a persistent profile of tabwire's own.
package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
)

// DefaultProfile is the profile of a command that names none.
const DefaultProfile = "default"

const (
	recordVersion = 1
	// How long a live browser may take to say who it is, and how long whatever took over a dead one's port.
	ownerPatience    = 10 * time.Second
	strangerPatience = 500 * time.Millisecond
	maxVersionBytes  = 1 << 16
)

// Profile is one set of cookies and extensions, and the browser that may be running on it.
type Profile struct {
	Home home.Dir
	Name string
}

// Instance is one run of a profile's browser.
type Instance struct {
	Port int `json:"port"`
	PID  int `json:"pid"`
	// SocketPath is "/devtools/browser/<guid>". Every run has a new guid, which a port cannot promise.
	SocketPath string   `json:"socket_path"`
	Headless   bool     `json:"headless"`
	Browser    string   `json:"browser"`
	Executable string   `json:"executable"`
	Flags      []string `json:"flags,omitempty"`
}

// URL is the address of the browser's HTTP endpoints.
func (i Instance) URL() string { return fmt.Sprintf("http://127.0.0.1:%d", i.Port) }

// SocketURL is the address of the browser's own websocket.
func (i Instance) SocketURL() string { return fmt.Sprintf("ws://127.0.0.1:%d%s", i.Port, i.SocketPath) }

// record is the stored Instance. It has no SocketPath while the browser starts, and only Browser after a quit.
type record struct {
	Version int `json:"version"`
	Instance
}

// Profiles lists the profiles that have been used.
func Profiles(dir home.Dir) []Profile {
	entries, _ := os.ReadDir(dir.Path("profiles"))
	var profiles []Profile
	for _, entry := range entries {
		profiles = append(profiles, Profile{Home: dir, Name: entry.Name()})
	}
	return profiles
}

// DataDir is the browser's user data folder.
func (p Profile) DataDir() string { return p.path("data") }

// LogPath is the file that holds what the browser's latest run printed.
func (p Profile) LogPath() string { return p.path("browser.log") }

// Command spells a tabwire command for this profile, for a hint.
func (p Profile) Command(words string) string {
	if p.Name == DefaultProfile {
		return "tabwire " + words
	}
	return "tabwire --profile " + quote.Shell(p.Name) + " " + words
}

// Recorded returns the browser that was last started and not quit. It does not ask whether that still runs.
func (p Profile) Recorded() (Instance, bool, error) {
	last, err := p.load()
	return last, last.SocketPath != "", err
}

// Running returns the recorded browser if it is the very one that answers on the recorded port.
func (p Profile) Running(ctx context.Context) (Instance, bool, error) {
	last, recorded, err := p.Recorded()
	if !recorded {
		return Instance{}, false, err
	}
	running, err := p.answers(ctx, last)
	if !running {
		return Instance{}, false, err
	}
	return last, true, nil
}

// answers tells a browser that runs from one that is gone. One that lives but stays silent is an error.
func (p Profile) answers(ctx context.Context, inst Instance) (bool, error) {
	patience, lives := strangerPatience, alive(inst.PID)
	if lives {
		patience = ownerPatience
	}
	asking, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	socket := announcedSocket(asking, inst)
	switch {
	case socket != "" || asking.Err() == nil:
		return strings.HasSuffix(socket, inst.SocketPath), nil
	case lives && !errors.Is(ctx.Err(), context.Canceled):
		return false, fault.Unreachable("browser_stuck", "the browser (process %d) does not answer on port %d", inst.PID, inst.Port).
			WithHint("%s", p.Command("quit"))
	default:
		return false, ctx.Err()
	}
}

// announcedSocket returns the browser socket that the port's owner names, or "" if it names none.
func announcedSocket(ctx context.Context, inst Instance) string {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, inst.URL()+"/json/version", http.NoBody)
	if err != nil {
		return ""
	}
	// A bare transport takes no proxy from the environment and follows no redirect.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxVersionBytes))
	return gjson.GetBytes(body, "webSocketDebuggerUrl").String()
}

func (p Profile) path(name string) string { return p.Home.Path("profiles", p.Name, name) }

func (p Profile) lock(ctx context.Context) (unlock func(), err error) {
	return home.Lock(ctx, p.path("launch.lock"))
}

// load takes a damaged record for none: it holds nothing that the next launch does not write again.
func (p Profile) load() (Instance, error) {
	if err := home.CheckName("profile", p.Name); err != nil {
		return Instance{}, err
	}
	path := p.path("browser.json")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Instance{}, fault.Failed("read_failed", "cannot read the browser's record: %w", err).
			WithHint("set TABWIRE_HOME to a folder of your own")
	}
	var stored record
	whole := json.Unmarshal(data, &stored) == nil
	if stored.Version > recordVersion {
		return Instance{}, fault.Usage("newer_version", "%s was written by a newer tabwire", path).
			WithHint("upgrade tabwire, or use another --profile")
	}
	if !whole {
		return Instance{}, nil
	}
	return stored.Instance, nil
}

func (p Profile) save(inst Instance) error {
	data, err := json.Marshal(record{Version: recordVersion, Instance: inst})
	if err != nil {
		return err
	}
	return home.Write(p.path("browser.json"), data)
}
