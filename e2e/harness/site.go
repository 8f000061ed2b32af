package harness

import (
	"bytes"
	"maps"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// PythonDocs is a folder of large real pages, from the system's python3-doc package.
const PythonDocs = "/usr/share/doc/python3/html"

// Site is a fixture server with an origin of its own. docs/testing.md lists its endpoints.
type Site struct {
	// URL is on 127.0.0.1. OtherURL is the same server on localhost, which a browser takes for another site.
	URL, OtherURL string
	// Mux takes a test's own handlers.
	*http.ServeMux

	dir string

	mutex    sync.Mutex // Guards the rest.
	pages    map[string]string
	notes    []string
	requests []string
	gates    map[string]chan struct{}
}

// NewSite serves the files in dir, if it is not empty, until the test ends.
func NewSite(t T, dir string) *Site {
	site := &Site{ServeMux: http.NewServeMux(), dir: dir, pages: map[string]string{}, gates: map[string]chan struct{}{}}
	site.HandleFunc("/", site.serveFile)
	site.addEndpoints()
	server := httptest.NewServer(http.HandlerFunc(site.serve))
	site.URL, site.OtherURL = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	t.Cleanup(func() { _ = server.Config.Close() })
	return site
}

// Page serves content under a name such as "form.html", and returns its URL.
func (s *Site) Page(name, content string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pages["/"+name] = content
	return s.URL + "/" + name
}

// Notes returns what pages passed to note() since the last TakeNotes, in order.
func (s *Site) Notes() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.notes)
}

// TakeNotes returns the notes and forgets them.
func (s *Site) TakeNotes() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	notes := s.notes
	s.notes = nil
	return notes
}

// Requests returns every request so far, as "GET /path?query".
func (s *Site) Requests() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// Release lets through the requests that wait at a gate, now and later. Call it once for each gate.
func (s *Site) Release(gate string) { close(s.gate(gate)) }

func (s *Site) gate(name string) chan struct{} {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.gates[name] == nil {
		s.gates[name] = make(chan struct{})
	}
	return s.gates[name]
}

// serve applies the query parameters that any path accepts.
func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	s.requests = append(s.requests, r.Method+" "+r.URL.RequestURI())
	s.mutex.Unlock()

	query := r.URL.Query()
	if delay, err := time.ParseDuration(query.Get("_delay")); err == nil && !hold(r, time.After(delay)) {
		return
	}
	if gate := query.Get("_gate"); gate != "" && !hold(r, s.gate(gate)) {
		return
	}
	headers := http.Header{"Cache-Control": {"no-cache"}}
	asked := http.Header{}
	for _, header := range query["_header"] {
		name, value, _ := strings.Cut(header, ":")
		asked.Add(name, strings.TrimSpace(value))
	}
	maps.Copy(headers, asked)
	maps.Copy(w.Header(), headers)
	s.ServeHTTP(w, r)
}

// hold waits for the event, and reports whether the client is still there.
func hold[E any](r *http.Request, event <-chan E) bool {
	select {
	case <-event:
		return true
	case <-r.Context().Done():
		return false
	}
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	content, found := s.content(name)
	if !found && path.Ext(name) == "" {
		name += ".html"
		content, found = s.content(name)
	}
	switch {
	case !found && name == "/favicon.ico":
		w.WriteHeader(http.StatusNoContent)
	case !found:
		http.NotFound(w, r)
	default:
		content = bytes.ReplaceAll(content, []byte("$OTHER_SITE"), []byte(s.OtherURL))
		content = bytes.ReplaceAll(content, []byte("$SITE"), []byte(s.URL))
		respond(w, r, mime.TypeByExtension(path.Ext(name)), content)
	}
}

func (s *Site) content(name string) ([]byte, bool) {
	s.mutex.Lock()
	page, found := s.pages[name]
	s.mutex.Unlock()
	if found || s.dir == "" {
		return []byte(page), found
	}
	content, err := os.ReadFile(filepath.Join(s.dir, filepath.FromSlash(name)))
	return content, err == nil
}

// FreePort returns a loopback port on which nothing listens.
func FreePort(t T) int {
	t.Helper()
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
