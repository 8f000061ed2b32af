package download

import (
	"net"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A download that has all its bytes and has not ended after this long is waiting for a person.
const heldAfter = 2 * time.Second

// Insecure says that the browser holds a file back for having come over plain http, as it does with archives from
// an intranet or a container. No call can answer it, but a plain GET brought the file, and so can again.
type Insecure struct{ URL, Name string }

func (*Insecure) Error() string { return "the browser holds the download back as insecure" }

func (c *Catcher) heldAsInsecure(caught transfer) bool {
	if caught.total == 0 || caught.received < caught.total || time.Since(caught.updated) < heldAfter {
		return false
	}
	address, err := url.Parse(caught.url)
	if err != nil || address.Scheme != "http" {
		return false
	}
	host := address.Hostname()
	c.mu.Lock()
	defer c.mu.Unlock()
	return !net.ParseIP(host).IsLoopback() && !strings.HasSuffix("."+host, ".localhost") && !slices.Contains(c.posted, caught.url)
}
