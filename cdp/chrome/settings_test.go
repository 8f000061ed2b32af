package chrome

import (
	"strings"
	"testing"

	"tabwire/internal/fault"
)

func TestProxiesAsPeopleWriteThem(t *testing.T) {
	for given, want := range map[Proxy]string{
		{URL: "proxy.corp:8080"}: "--proxy-server=http://proxy.corp:8080", {URL: " HTTPS://proxy.corp/ "}: "--proxy-server=https://proxy.corp",
		{URL: "socks5://[::1]:1080", Bypass: "*.corp"}:          "--proxy-server=socks5://[::1]:1080 --proxy-bypass-list=*.corp",
		{URL: "ann@corp.example@proxy:1", Password: "env://PW"}: "--proxy-server=http://proxy:1",
	} {
		if proxy, err := given.checked(); err != nil || strings.Join(proxy.flags(), " ") != want {
			t.Errorf("%v gives %q, %v", given, proxy.flags(), err)
		}
	}
	for _, bad := range []Proxy{
		{URL: "http://ann:hush@proxy:1"}, {URL: "http://ann:hush/@proxy:1"}, {URL: "ann@proxy:1"}, {URL: "proxy:1", Password: "env://PW"},
		{URL: "ann@proxy:1", Password: "hush"}, {URL: "socks5://ann@proxy:1", Password: "env://PW"}, {Password: "env://PW"},
		{URL: "http://corp/proxy.pac"}, {URL: "ftp://proxy"}, {URL: "http://a,direct"},
	} {
		if _, err := bad.checked(); err == nil || fault.From(err).Exit != fault.ExitUsage || strings.Contains(err.Error(), "hush") {
			t.Errorf("%v gives %v", bad, err)
		}
	}
}

func TestANewProxyDoesNotInheritAPassword(t *testing.T) {
	earlier := Settings{Window: Headless, Proxy: Proxy{URL: "http://ann@old", Password: "env://PW"}, Flags: []string{"--lang=de"}}
	got := strings.Join(Settings{Proxy: Proxy{URL: "http://new"}}.over(earlier).Words(), " ")
	if want := "--headless --proxy http://new --browser-flag=--lang=de"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestARememberedWindowGivesWayWithoutADisplay(t *testing.T) {
	install(t, "google-chrome", "chrome.exe")
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", FlagsVariable} {
		t.Setenv(name, "")
	}
	t.Setenv("SSH_CONNECTION", "remote")
	if inst, err := (Options{}).plan("", Settings{Window: Headed}); err != nil || !inst.Headless || inst.Settings.Window != Headed {
		t.Errorf("got %+v, %v", inst, err)
	}
}
