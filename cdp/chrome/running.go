package chrome

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

const (
	// How long a live browser may take to say who it is, and how long whatever took over a dead one's port.
	ownerTimeout    = 10 * time.Second
	strangerTimeout = 500 * time.Millisecond
	maxVersionBytes = 1 << 16
)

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

// resume is Running for the lock's holder. It also adopts a browser whose launcher was killed while it started.
func (p Profile) resume(ctx context.Context) (Instance, bool, error) {
	last, err := p.load()
	if err != nil || last.PID == 0 {
		return last, false, err
	}
	if last.SocketPath == "" {
		adopting, cancel := context.WithTimeout(ctx, ownerTimeout)
		defer cancel()
		if last.SocketPath, _ = p.awaitSocket(adopting, last); last.SocketPath == "" {
			return last, false, ctx.Err()
		}
		if err := p.finishStart(ctx, &last); err != nil {
			kill(last.PID)
			return last, false, errors.Join(err, p.forget(last.Browser))
		}
	}
	running, err := p.answers(ctx, last)
	return last, running, err
}

// answers tells a browser that runs from one that is gone. One that lives but stays silent is an error.
func (p Profile) answers(ctx context.Context, inst Instance) (bool, error) {
	timeout, lives := strangerTimeout, alive(inst.PID)
	if lives {
		timeout = ownerTimeout
	}
	asking, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	socket := announcedSocket(asking, inst)
	switch {
	case socket != "" || asking.Err() == nil:
		return strings.HasSuffix(socket, inst.SocketPath), nil
	case lives && !errors.Is(ctx.Err(), context.Canceled):
		return false, fault.New("browser_stuck", "the browser (process %d) does not answer on port %d", inst.PID, inst.Port).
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
