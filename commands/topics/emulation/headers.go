package emulation

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp/emulate"
	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/secret"
	"tabwire/session"
)

// headers makes the headers that the flags give fit to be stored. One with no value stands for its removal.
func (c *emulateCommand) headers(ctx context.Context, env *verb.Env, open *tab.Tab) (added []session.ExtraHeader, err error) {
	if len(c.Header)+len(c.SecretHeader) == 0 {
		return nil, nil
	}
	to, err := c.origin(ctx, open)
	if err == nil {
		err = cmp.Or(env.MaySendTo(to), env.Allowed.Check(to))
	}
	if err != nil {
		return nil, err
	}
	plain, _ := request.ParseHeaders(c.Header) // Precheck has refused bad lines of both kinds.
	for _, name := range slices.Sorted(maps.Keys(plain)) {
		added = append(added, session.ExtraHeader{Origin: to, Name: name, Value: strings.Join(plain[name], ", ")})
	}
	for _, line := range c.SecretHeader {
		header, _ := secret.ParseHeader(line)
		// Later commands fetch it, from whichever folder they run in.
		if header.Ref, err = secret.Absolute(header.Ref); err != nil {
			return nil, err
		}
		added = append(added, session.ExtraHeader{Origin: to, Name: http.CanonicalHeaderKey(header.Name), Prefix: header.Prefix, Ref: header.Ref})
	}
	for _, header := range added {
		err = cmp.Or(err, emulate.CheckHeader(header.Name))
	}
	return added, err
}

func (c *emulateCommand) origin(ctx context.Context, open *tab.Tab) (string, error) {
	address := ""
	if c.Origin != "" {
		address, _ = tab.Address(c.Origin)
	} else if open != nil {
		info, err := open.Info(ctx)
		if address = info.URL; err != nil {
			return "", err
		}
	}
	if found := origin.Of(address); found != "" {
		return found, nil
	}
	return "", fault.New("no_origin", "a header goes to one origin only, and neither --origin nor the tab names one").
		WithHint("add --origin https://example.com")
}
