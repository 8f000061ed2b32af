package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

const proxyPassword = "p@ss:w0rd-7f3a"

// startProxy answers for every site itself, to those who have the password. It counts the wrong ones.
func startProxy(t *testing.T) (host string, wrong *atomic.Int32) {
	wrong = &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given := r.Header.Get("Proxy-Authorization")
		if given == "Basic "+base64.StdEncoding.EncodeToString([]byte(`CORP\ann:`+proxyPassword)) {
			if r.URL.Hostname() != "intranet.test" {
				w.WriteHeader(http.StatusBadGateway)
			}
			fmt.Fprint(w, "<!doctype html><title>Through the proxy</title>")
			return
		}
		if given != "" && strings.HasSuffix(r.URL.Hostname(), ".invalid") {
			wrong.Add(1)
		}
		w.Header().Set("Proxy-Authenticate", `Basic realm="corp"`)
		w.WriteHeader(http.StatusProxyAuthRequired)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String(), wrong
}

func wantFailure(t *testing.T, outcome harness.Outcome, exit int, says string) {
	t.Helper()
	if outcome.Exit != exit || !strings.Contains(outcome.Stderr, says) {
		t.Errorf("want exit %d and %q, got %+v", exit, says, outcome)
	}
}

func TestAProfileGoesThroughItsProxy(t *testing.T) {
	t.Parallel()
	host, wrong := startProxy(t)
	cli := harness.NewCLI(t, nil)
	cli.Env = append(cli.Env, "RIGHT="+proxyPassword, "WRONG=guess")
	proxy := `http://CORP\ann@` + host
	reaches := func(args ...string) {
		t.Helper()
		outcome := cli.Try(append(args, "--debug", "http://intranet.test/")...)
		if outcome.Exit != 0 || !strings.Contains(outcome.Stdout, "Through the proxy") || strings.Contains(outcome.Stderr, proxyPassword) {
			t.Errorf("%s: %+v", args, outcome)
		}
	}

	wantFailure(t, cli.Try("launch", "--proxy", proxy, "--proxy-password", "env://WRONG"), 4, "refuses the password")
	if wantFailure(t, cli.Try("launch", "--status"), 4, "not running"); wrong.Load() != 1 {
		t.Errorf("the wrong password was tried %d times", wrong.Load())
	}
	cli.Run("launch", "--proxy", proxy, "--proxy-password", "env://RIGHT")
	reaches("goto")
	wantFailure(t, cli.Try("launch", "--proxy", "other.test:1"), 1, "without --proxy http://other.test:1")

	// A start on demand has the same settings, and so has a tab with cookies of its own.
	cli.Run("quit")
	reaches("goto")
	reaches("-s", "apart", "new", "--isolated")
	if tabs := cli.Run("list"); strings.Contains(tabs, ".invalid") {
		t.Errorf("the tab that logged in is left:\n%s", tabs)
	}
	cli.Run("quit")
	if found, _ := exec.Command("grep", "-rlF", proxyPassword, cli.Home).Output(); len(found) > 0 {
		t.Errorf("the password is in %s", found)
	}

	// Without its settings the browser does not start, rather than go out by the direct way.
	if err := os.WriteFile(filepath.Join(cli.Home, "profiles", "default", "settings.json"), []byte(`{"ver`), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, cli.Try("goto", "http://intranet.test/"), 3, "launch --reset")
}

type issued struct {
	*x509.Certificate
	key *ecdsa.PrivateKey
}

// issue makes a certificate for localhost. With no issuer, it signs itself.
func issue(t *testing.T, name string, isAuthority bool, issuer *issued) *issued {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(time.Now().UnixNano()), Subject: pkix.Name{CommonName: name}, DNSNames: []string{"localhost"},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: isAuthority, BasicConstraintsValid: true,
	}
	if issuer == nil {
		issuer = &issued{template, key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Certificate, &key.PublicKey, issuer.key)
	if err != nil {
		t.Fatal(err)
	}
	certificate, _ := x509.ParseCertificate(der)
	return &issued{certificate, key}
}

func (c *issued) serve(t *testing.T) (address string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "secure") }))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{c.Raw}, PrivateKey: c.key}}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
}

func (c *issued) pem() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Raw}))
}

func TestAProfileTrustsTheCertificatesThatItWasGiven(t *testing.T) {
	t.Parallel()
	cli := harness.NewCLI(t, nil)
	authority := issue(t, "Corp", true, nil)
	signed, development, byOpenSSL := issue(t, "wiki", false, authority), issue(t, "dev", false, nil), issue(t, "openssl", true, nil)
	for name, content := range map[string]string{
		"bundle.pem": "\ufeff" + strings.ReplaceAll(authority.pem()+"subject=openssl\n"+byOpenSSL.pem(), "\n", "\r\n"),
		"dev.cer":    string(development.Raw), "wiki.pem": signed.pem(), "notes.txt": "none here",
	} {
		if err := os.WriteFile(filepath.Join(cli.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantFailure(t, cli.Try("launch", "--ca-cert", "wiki.pem"), 3, "not that of the authority")
	wantFailure(t, cli.Try("launch", "--ca-cert", "notes.txt"), 3, "holds no certificate")

	wiki := signed.serve(t)
	cli.Run("launch", "--ca-cert", "bundle.pem", "--ca-cert", "dev.cer")
	cli.Run("batch", "goto "+wiki, "goto "+development.serve(t), "goto "+byOpenSSL.serve(t))
	wantFailure(t, cli.Try("goto", strings.Replace(wiki, "localhost", "127.0.0.1", 1)), 1, "ERR_CERT_COMMON_NAME_INVALID")
	wantFailure(t, cli.Try("goto", issue(t, "stranger", false, nil).serve(t)), 1, "--ca-cert")

	wantFailure(t, cli.Try("launch", "--reset"), 1, "already running with --ca-cert")
	cli.Run("quit")
	cli.Run("launch", "--reset")
	wantFailure(t, cli.Try("goto", wiki), 1, "ERR_CERT_AUTHORITY_INVALID")
}
