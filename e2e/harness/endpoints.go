package harness

import (
	_ "embed"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
)

//go:embed note.js
var noteScript []byte

const plainText = "text/plain; charset=utf-8"

func (s *Site) addEndpoints() {
	s.HandleFunc("/_/note.js", func(w http.ResponseWriter, r *http.Request) { respond(w, r, "text/javascript", noteScript) })
	s.HandleFunc("/_/note", s.receiveNote)
	s.HandleFunc("/_/ok", func(w http.ResponseWriter, r *http.Request) { respond(w, r, plainText, []byte("ok")) })
	s.HandleFunc("/_/never", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	s.HandleFunc("/_/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	s.HandleFunc("/_/redirect", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.Query().Get("to"), status(r, http.StatusFound))
	})
	s.HandleFunc("/_/echo", echo)
	s.Handle("/widgets/", http.StripPrefix("/widgets", http.FileServer(http.Dir(filepath.Join(Root(), ".cache", "widgets")))))
	s.HandleFunc("/_/cookies", cookies)
}

func (s *Site) receiveNote(w http.ResponseWriter, r *http.Request) {
	text, _ := io.ReadAll(r.Body)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.notes = append(s.notes, string(text))
	// A sandboxed frame has no origin, and would otherwise take the answer for a failure.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.WriteHeader(http.StatusNoContent)
}

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	headers := map[string]string{}
	for name := range r.Header {
		headers[name] = r.Header.Get(name)
	}
	reply, err := json.Marshal(map[string]any{"method": r.Method, "query": r.URL.RawQuery, "headers": headers, "body": string(body)})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	respond(w, r, "application/json", reply)
}

// cookies shows the cookies that came, and sets a lasting one for each query parameter.
func cookies(w http.ResponseWriter, r *http.Request) {
	const day = 24 * 60 * 60
	for name, values := range r.URL.Query() {
		if name != "" && name[0] != '_' {
			http.SetCookie(w, &http.Cookie{Name: name, Value: values[0], Path: "/", MaxAge: day})
		}
	}
	respond(w, r, plainText, []byte("cookies: "+r.Header.Get("Cookie")))
}

func respond(w http.ResponseWriter, r *http.Request, contentType string, body []byte) {
	if w.Header().Get("Content-Type") == "" && contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status(r, http.StatusOK))
	_, _ = w.Write(body)
}

func status(r *http.Request, usual int) int {
	if asked, err := strconv.Atoi(r.URL.Query().Get("_status")); err == nil {
		return asked
	}
	return usual
}
