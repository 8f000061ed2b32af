package e2e

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// A Docker or intranet host is on the local network and not secure, so the browser lets only its own pages ask it.
func TestRequestsReachANamedHostOverPlainHTTP(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t, "")
	browser := harness.StartBrowser(t, false, "--host-resolver-rules=MAP shop.test "+strings.TrimPrefix(site.URL, "http://")+", MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	defer browser.Kill()
	site.HandleFunc("/packed.zip", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Type", "application/zip")
		packed := gzip.NewWriter(w)
		fmt.Fprint(packed, "unpacked")
		_ = packed.Close()
	})
	cli := harness.NewCLI(t, browser)
	cli.Run("goto", linkPage(site, "page", "/packed.zip"))
	if got := cli.Run("fetch", "http://shop.test/packed.zip"); got != "unpacked" {
		t.Errorf("fetched %q", got)
	}
	cli.Run("fetch", "http://shop.test/_/cookies?sid=1")
	for auth, want := range map[string]string{"browser": "cookies: sid=1", "none": "cookies: "} {
		if got := cli.Run("fetch", "http://shop.test/_/cookies", "--auth", auth); got != want {
			t.Errorf("with --auth %s, fetched %q", auth, got)
		}
	}
	cli.Run("goto", "http://shop.test/page.html")
	if got := cli.Run("download", "--click", "a"); !strings.HasSuffix(got, "packed.zip (8 bytes)\n") {
		t.Errorf("downloaded %q", got)
	}
	harness.Eventually(t, "the copy that was held back to go", func() bool { return len(fileNames(browser.Downloads)) == 0 })
}

func TestFetchFollowsTwentyRedirectsAndNoMore(t *testing.T) {
	t.Parallel()
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, harness.Headless(t))
	site.HandleFunc("/hops/{left}", func(w http.ResponseWriter, r *http.Request) {
		if left, _ := strconv.Atoi(r.PathValue("left")); left > 0 {
			http.Redirect(w, r, strconv.Itoa(left-1), http.StatusFound)
		}
	})
	cli.Run("goto", site.URL+"/_/ok")
	cli.Run("fetch", "/hops/20", "--timeout", "2m")
	if got := cli.Try("fetch", "/hops/21", "--timeout", "2m"); !strings.Contains(got.Stderr, "redirects more than 20 times") {
		t.Errorf("got %+v", got)
	}
}
