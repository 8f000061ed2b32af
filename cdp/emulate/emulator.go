package emulate

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

const (
	touchPoints = 5
	// How near the emulated position claims to be, in metres.
	accuracy = 10
)

// Emulator keeps one connection to a tab at some settings. It serves one command at a time.
type Emulator struct {
	tab      *tab.Tab
	own      bool // tabwire opened the tab, which may therefore be resized
	applied  Settings
	begun    bool // whether it has applied any
	cameLate bool // see TakeLateStart
	headers  map[string]http.Header
	unfollow func()
	renew    func() // sends the overrides again

	permits       permits
	scripts       startScripts
	authenticator *authenticator
}

// On returns the emulator for a connection, which as yet emulates nothing.
func On(open *tab.Tab, own bool) *Emulator {
	return &Emulator{
		tab: open, own: own, unfollow: func() {}, renew: func() {},
		permits: permits{session: open.Session}, scripts: startScripts{tab: open, registered: map[*cdp.Session][]*cdp.Pending{}},
	}
}

// Set brings the tab and its frames to the settings, and adds headers to the requests for each origin.
// It takes the window that the last Set returned, in whichever process.
func (e *Emulator) Set(ctx context.Context, wanted Settings, headers map[string]http.Header, window Window) (_ Window, err error) {
	if !e.own {
		return Window{}, e.override(ctx, wanted, headers)
	}
	// A tab is measured before any override, and put back after the last.
	size := wanted.Size()
	if size != (Size{}) {
		window, err = window.fit(ctx, e.tab, size)
	}
	if err == nil {
		err = e.override(ctx, wanted, headers)
	}
	if err == nil && size == (Size{}) {
		return Window{}, window.restore(ctx, e.tab)
	}
	return window, err
}

func (e *Emulator) override(ctx context.Context, wanted Settings, headers map[string]http.Header) error {
	if !reflect.DeepEqual(headers, e.headers) {
		if err := e.addHeaders(ctx, headers); err != nil {
			return err
		}
		e.headers = headers
	}
	if e.begun && reflect.DeepEqual(wanted, e.applied) {
		e.renew()
		return nil
	}
	err := e.change(ctx, e.applied, wanted)
	// Some of the calls have had their effect, so a later change must undo them even after a failure.
	e.applied, e.begun, e.tab.HasTouch = wanted, true, wanted.Device != ""
	return refusal(err)
}

// Inherit says that an earlier command has stopped the page's clock, which lasts as long as its document. The next Set
// then starts it again, unless that has a time too.
func (e *Emulator) Inherit(earlier Settings) { e.applied.Time = cmp.Or(e.applied.Time, earlier.Time) }

func refusal(err error) error {
	if cdp.Refused(err) {
		return fault.New("emulation_failed", "the emulation cannot be applied: %w", err).WithHint("tabwire emulate --reset")
	}
	return err
}

type call struct {
	method string
	params cdp.Params
}

func (e *Emulator) change(ctx context.Context, old, wanted Settings) error {
	agent, err := e.agent(ctx, wanted)
	if err != nil {
		return err
	}
	own := send(e.tab.Session, e.tabCalls(old, wanted))
	everywhere := frameCalls(old, wanted, agent)
	var unseen *cdp.Pending
	if !e.begun && wanted.startsEarly() {
		unseen = e.tab.Send("Runtime.evaluate", cdp.Params{"expression": invoked(markScript, ""), "silent": true})
	}
	e.unfollow()
	stop, err := e.tab.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		sent := send(session, everywhere)
		if old.Offline || wanted.Offline || old.Network+wanted.Network != "" {
			e.tab.WatchNetwork(session)
			sent = append(sent, e.tab.Interceptor().SetNetwork(session, wanted.Offline, throttleOf(wanted.Network)))
		}
		sent = append(sent, e.scripts.set(session, old, wanted)...)
		if session == e.tab.Session {
			own = append(own, sent...)
		}
		return sent[0]
	})
	if err != nil {
		return err
	}
	e.keepUp(frameCalls(Settings{}, wanted, agent), stop)
	for _, pending := range own {
		// A locale or a time zone belongs to a whole process, where another command on this tab may have set it first.
		if _, err := pending.Wait(ctx); err != nil && !cdp.Refused(err, "already in effect") {
			return err
		}
	}
	if unseen != nil {
		answer, _ := unseen.Wait(ctx) // A document that has just gone has no answer.
		e.cameLate = answer.Get("result.value").Bool()
	}
	return e.permit(ctx, wanted)
}

// TakeLateStart reports, once for a document, that it loaded without the clock and the init scripts.
func (e *Emulator) TakeLateStart() (late bool) {
	late, e.cameLate = e.cameLate, false
	return late
}

// keepUp makes overrides outlast other sessions. When one ends, the browser clears the overrides of all that share its
// process: a command that ran beside this one, or a frame of the site that the tab has just gone to.
func (e *Emulator) keepUp(calls []call, unfollow func()) {
	renew := func() {
		for _, session := range append(e.tab.FrameSessions(), e.tab.Session) {
			send(session, calls)
		}
	}
	stopListening := e.tab.Listen(func(event cdp.Event) {
		if event.Method == "Target.detachedFromTarget" && e.tab.Owns(event) {
			renew()
		}
	})
	e.renew, e.unfollow = renew, func() {
		stopListening()
		unfollow()
	}
}

func send(session *cdp.Session, calls []call) (sent []*cdp.Pending) {
	for _, each := range calls {
		sent = append(sent, session.Send(each.method, each.params))
	}
	return sent
}

// pixelRatio is 0 where the screen's own holds.
func (s Settings) pixelRatio() float64 { return cmp.Or(s.Scale, deviceNamed(s.Device).scale) }

// tabCalls set or clear what holds for the tab as a whole.
func (e *Emulator) tabCalls(old, wanted Settings) (calls []call) {
	if size := wanted.Size(); size != (Size{}) {
		calls = append(calls, call{"Emulation.setDeviceMetricsOverride", cdp.Params{
			"width": size.Width, "height": size.Height, "deviceScaleFactor": wanted.pixelRatio(), "mobile": wanted.Device != "",
			// A hidden tab whose view was resized keeps that size after the connection, which a person's must not.
			"dontSetVisibleSize": !e.own,
		}})
	} else if old.Size() != size {
		calls = append(calls, call{"Emulation.clearDeviceMetricsOverride", cdp.Params{}})
	}
	if position := wanted.Geolocation; position != nil {
		calls = append(calls, call{"Emulation.setGeolocationOverride",
			cdp.Params{"latitude": position.Latitude, "longitude": position.Longitude, "accuracy": accuracy}})
	} else if old.Geolocation != nil {
		calls = append(calls, call{"Emulation.clearGeolocationOverride", cdp.Params{}})
	}
	return calls
}

// frameCalls set or clear what each cross-site frame and worker must be told for itself. An empty value clears.
func frameCalls(old, wanted Settings, agent cdp.Params) (calls []call) {
	add := func(concerned bool, method string, params cdp.Params) {
		if concerned {
			calls = append(calls, call{method, params})
		}
	}
	// Follow waits for the first call, so that is one which no browser refuses.
	add(true, "Emulation.setTouchEmulationEnabled", cdp.Params{"enabled": wanted.Device != "", "maxTouchPoints": touchPoints})
	add(old.Device+old.UserAgent+old.Locale+wanted.Device+wanted.UserAgent+wanted.Locale != "", "Emulation.setUserAgentOverride", agent)
	add(old.ColorScheme+wanted.ColorScheme != "" || len(old.Media)+len(wanted.Media) > 0, "Emulation.setEmulatedMedia", wanted.mediaParams())
	add(old.CPU+wanted.CPU > 0, "Emulation.setCPUThrottlingRate", cdp.Params{"rate": max(wanted.CPU, 1)})
	add(old.Locale+wanted.Locale != "", "Emulation.setLocaleOverride", cdp.Params{"locale": wanted.Locale})
	add(old.Timezone+wanted.Timezone != "", "Emulation.setTimezoneOverride", cdp.Params{"timezoneId": wanted.Timezone})
	return calls
}

// agent is what the tab says of itself, in its requests and to scripts.
func (e *Emulator) agent(ctx context.Context, wanted Settings) (cdp.Params, error) {
	system := deviceNamed(wanted.Device).system
	agent := cdp.Params{"userAgent": cmp.Or(wanted.UserAgent, system.userAgent), "platform": system.platform}
	if language, _, regional := strings.Cut(wanted.Locale, "-"); regional {
		agent["acceptLanguage"] = wanted.Locale + "," + language
	} else {
		agent["acceptLanguage"] = wanted.Locale
	}
	if wanted.UserAgent != "" || !strings.Contains(system.userAgent, "VERSION") {
		return agent, nil
	}
	browser, err := e.tab.Call(ctx, "Browser.getVersion", nil)
	major := strconv.Itoa(cdp.VersionFrom(browser).Major())
	agent["userAgent"] = strings.Replace(system.userAgent, "VERSION", major, 1)
	agent["userAgentMetadata"] = cdp.Params{"platform": "Android", "platformVersion": "14", "architecture": "", "model": wanted.Device, "mobile": true}
	return agent, err
}
