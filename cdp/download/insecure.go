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

// heldAsInsecure reports a file that the browser holds back for having come over plain http, as it does with archives
// from an intranet or a container. No call can answer that, but a plain GET brought the file, and so can again.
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
