package chrome

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const (
	recordName    = "browser.json"
	recordVersion = 1
)

// Instance is one run of a profile's browser.
type Instance struct {
	Port int `json:"port"`
	PID  int `json:"pid"`
	// SocketPath is "/devtools/browser/<guid>". Every run has a new guid, which a port cannot promise.
	SocketPath string `json:"socket_path"`
	Headless   bool   `json:"headless"`
	Browser    string `json:"browser"`
	Executable string `json:"executable"`
	// Flags are those of the environment and of the settings.
	Flags    []string `json:"flags,omitempty"`
	Settings Settings `json:"settings,omitzero"`
	// ProxyUnasked says that the proxy wanted no password at the start, so that the browser does not have it.
	ProxyUnasked bool `json:"proxy_unasked,omitempty"`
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

// Recorded returns the browser that was last started and not quit. It does not ask whether that still runs.
func (p Profile) Recorded() (Instance, bool, error) {
	last, err := p.load()
	return last, last.SocketPath != "", err
}

// load takes a damaged record for none: it holds nothing that the next launch does not write again.
func (p Profile) load() (Instance, error) {
	if err := home.CheckName("profile", p.Name); err != nil {
		return Instance{}, err
	}
	path := p.path(recordName)
	data, err := home.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Instance{}, fault.New("read_failed", "cannot read the browser's record: %w", err).
			WithHint("set TABWIRE_HOME to a folder of your own")
	}
	var stored record
	whole := json.Unmarshal(data, &stored) == nil
	if stored.Version > recordVersion {
		return Instance{}, fault.Newer(path).WithHint("upgrade tabwire, or use another --profile")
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
	return home.Write(p.path(recordName), data)
}

// forget records that nothing runs, and keeps only whose profile this is.
func (p Profile) forget(browser string) error { return p.save(Instance{Browser: browser}) }
