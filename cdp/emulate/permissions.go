package emulate

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
)

const permissionsRule = "emulated-permissions"

// The answers to a request for a permission.
const (
	Granted = "granted"
	Denied  = "denied"
)

const permissionNames = "accelerometer background-sync camera clipboard-read clipboard-write geolocation idle-detection local-fonts " +
	"local-network-access microphone midi notifications payment-handler persistent-storage screen-wake-lock storage-access window-management"

// ParsePermission reads NAME, NAME=denied or NAME=off. The answer for the last is "".
func ParsePermission(text string) (name, answer string, err error) {
	name, given, _ := strings.Cut(strings.ToLower(text), "=")
	names := strings.Fields(permissionNames)
	at := slices.IndexFunc(names, func(each string) bool { return folded(each) == folded(name) })
	answer, known := map[string]string{"": Granted, Granted: Granted, Denied: Denied, "off": ""}[strings.TrimSpace(given)]
	if at < 0 || !known {
		return "", "", invalid(text, "a permission", "write NAME, NAME=denied or NAME=off, with one of: "+strings.Join(names, ", "))
	}
	return names[at], answer, nil
}

// answers are the permissions that the settings decide. An emulated position needs no prompt.
func (s Settings) answers() map[string]string {
	answers := map[string]string{}
	if s.Geolocation != nil {
		answers["geolocation"] = Granted
	}
	maps.Copy(answers, s.Permissions)
	return answers
}

// permit answers for the sites that this tab visits, until the connection ends. An answer for all origins would hold in
// every other tab.
func (e *Emulator) permit(ctx context.Context, wanted Settings) error {
	answers := wanted.answers()
	if len(answers) == 0 {
		e.tab.Interceptor().Remove(permissionsRule)
		return cdp.WaitAll(ctx, e.permits.change(nil, nil)...)
	}
	inContext, err := e.tab.InContext(ctx, cdp.Params{})
	if fault.Is(err, "other_profile") && len(wanted.Permissions) == 0 {
		return nil // The permission would go to the main profile's tabs, and not to this one.
	}
	if err != nil {
		return err
	}
	info, err := e.tab.Info(ctx)
	if err != nil {
		return err
	}
	if err := cdp.WaitAll(ctx, append(e.permits.change(answers, inContext), e.permits.extend(info.URL)...)...); err != nil {
		return err
	}
	return e.tab.Intercept(ctx, intercept.Rule{Name: permissionsRule, Type: intercept.Document, Decide: func(request intercept.Request) intercept.Decision {
		if request.FrameID == e.tab.MainFrame() {
			e.permits.extend(request.URL)
		}
		return intercept.Decision{}
	}})
}

// permits are the answers that one connection has given, and to which origins.
type permits struct {
	session *cdp.Session

	mu        sync.Mutex // guards the fields below
	answers   map[string]string
	inContext cdp.Params
	origins   []string
}

// change takes back every answer so far, and sets those for the origins to come.
func (p *permits) change(answers map[string]string, inContext cdp.Params) (sent []*cdp.Pending) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, site := range p.origins {
		for name := range p.answers {
			sent = append(sent, p.set(site, name, "prompt"))
		}
	}
	p.answers, p.inContext, p.origins = answers, inContext, nil
	return sent
}

func (p *permits) extend(address string) (sent []*cdp.Pending) {
	p.mu.Lock()
	defer p.mu.Unlock()
	site := origin.Of(address)
	if site == "" {
		return nil
	}
	if !slices.Contains(p.origins, site) {
		p.origins = append(p.origins, site)
	}
	for name, answer := range p.answers {
		sent = append(sent, p.set(site, name, answer))
	}
	return sent
}

func (p *permits) set(site, name, answer string) *cdp.Pending {
	params := cdp.Params{"origin": site, "permission": cdp.Params{"name": name}, "setting": answer}
	maps.Copy(params, p.inContext)
	return p.session.Send("Browser.setPermission", params)
}
