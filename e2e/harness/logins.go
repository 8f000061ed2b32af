package harness

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"sync"
	"time"

	"tabwire/internal/secret"
)

// The credentials that the app of MountLogins takes.
const (
	LoginPassword = `Mk7"pass & <word>/é+`
	LoginSeed     = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
)

type loginSite struct {
	mu       sync.Mutex
	sessions map[string]string // the user, by cookie
	logins   int
}

// MountLogins adds an app under /app/ with server-side sessions. The user ann has a password; bob also has TOTP.
func MountLogins(site *Site) {
	app := &loginSite{sessions: map[string]string{}}
	for pattern, handle := range map[string]http.HandlerFunc{
		"GET /app/login": fixedPage(`<title>Log in</title><form method=post><input name=user aria-label=User>
			<input type=password name=password aria-label=Password><button>Log in</button></form>`),
		"GET /app/code":   fixedPage(`<form method=post><input name=code autocomplete=one-time-code aria-label=Code><button>Verify</button></form>`),
		"POST /app/login": app.checkPassword,
		"POST /app/code":  app.checkCode,
		"/app/home":       app.home,
		"/app/link":       app.followLink,
		"/app/basic":      basicAuth,
		"/app/end":        func(http.ResponseWriter, *http.Request) { clear(app.sessions) },
		"/app/logins":     func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "%d logins", app.logins) },
	} {
		site.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			app.mu.Lock()
			defer app.mu.Unlock()
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Cache-Control", "no-store")
			handle(w, r)
		})
	}
}

func fixedPage(html string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, html) }
}

func (s *loginSite) checkPassword(w http.ResponseWriter, r *http.Request) {
	switch user := r.FormValue("user"); {
	case r.FormValue("password") != LoginPassword:
		fmt.Fprint(w, "<p>Wrong user or password")
	case user == "bob":
		http.Redirect(w, r, "/app/code", http.StatusSeeOther)
	default:
		s.logIn(w, r, user)
	}
}

func (s *loginSite) checkCode(w http.ResponseWriter, r *http.Request) {
	for _, at := range []time.Time{time.Now(), time.Now().Add(-30 * time.Second)} {
		if code, _, _ := secret.TOTP(LoginSeed, at); code == r.FormValue("code") {
			s.logIn(w, r, "bob")
			return
		}
	}
	http.Redirect(w, r, "/app/code", http.StatusSeeOther)
}

func (s *loginSite) followLink(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("key") != "mailed" {
		fmt.Fprint(w, "<p>This link has expired")
		return
	}
	s.logIn(w, r, "ann")
}

func (s *loginSite) logIn(w http.ResponseWriter, r *http.Request, user string) {
	id := "session-" + rand.Text()
	s.sessions[id] = user
	s.logins++
	http.SetCookie(w, &http.Cookie{Name: "sid", Value: id, Path: "/", HttpOnly: true})
	http.Redirect(w, r, "/app/home", http.StatusSeeOther)
}

func (s *loginSite) home(w http.ResponseWriter, r *http.Request) {
	if cookie, err := r.Cookie("sid"); err == nil && s.sessions[cookie.Value] != "" {
		fmt.Fprintf(w, `<title>Home</title><h1 id=hello>Hello %s</h1><a href=/app/end>Log out</a>`, s.sessions[cookie.Value])
		return
	}
	http.Redirect(w, r, "/app/login?next=/app/home", http.StatusSeeOther)
}

func basicAuth(w http.ResponseWriter, r *http.Request) {
	if user, password, _ := r.BasicAuth(); password == LoginPassword {
		fmt.Fprintf(w, "<h1>Hello %s</h1>", user)
		return
	}
	w.Header().Set("WWW-Authenticate", `Basic realm="app", charset="UTF-8"`)
	http.Error(w, "who?", http.StatusUnauthorized)
}
