package share

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/quote"
)

const noSuchTarget = "No target with given id"

// call is one that a client has sent.
type call struct {
	*Share
	from   *session
	method string
	// params are decoded only for a row that checks them.
	params cdp.Params
}

func (c *call) text(name string) string {
	value, _ := c.params[name].(string)
	return value
}

func notShared(format string, args ...any) error {
	return &cdp.ProtocolError{Message: "tabwire share " + fmt.Sprintf(format, args...), Detail: cdp.NotShared}
}

func readOnly(what string) error {
	return &cdp.ProtocolError{Message: "the tab is shared read-only, which rules out " + what, Detail: cdp.ShareReadOnly}
}

func (s *Share) onCall(sender *client, message string) {
	parsed := gjson.Parse(message)
	if !gjson.Valid(message) || parsed.Get("id").Type != gjson.Number {
		_ = sender.connection.Close()
		return
	}
	id, from := strconv.FormatInt(parsed.Get("id").Int(), 10), sender.root
	if named := parsed.Get("sessionId").Str; named != "" {
		if from = s.sessions[named]; from == nil || from.client != sender {
			sender.root.fail(id, &cdp.ProtocolError{Message: "Session with given id not found."})
			return
		}
	}
	c := &call{Share: s, from: from, method: parsed.Get("method").Str}
	rule := ruleFor(c.method)
	params, err := c.admit(rule, parsed.Get("params").Raw)
	if refused, ok := errors.AsType[*cdp.ProtocolError](err); ok {
		if refused.Detail != "" {
			s.report(sender.connection.command, from.target, quote.Clip(c.method, 80))
		}
		from.fail(id, refused)
		return
	}
	s.send(from.upstream, c.method, params, func(result gjson.Result, err error) {
		answer := result.Raw
		if rule.answer != nil {
			answer = rule.answer(c, result)
		}
		// Of a session's end the client learns as it would from the browser, by an event.
		if refused, ok := errors.AsType[*cdp.ProtocolError](err); ok {
			from.fail(id, refused)
		} else if err == nil {
			sender.write(from, `"id":`, id, `,"result":`, answer)
		}
	})
}

// admit returns the parameters to send, or a ProtocolError. Those that were checked are encoded afresh, so that the
// browser cannot read them in another way.
func (c *call) admit(rule rule, params string) (json.RawMessage, error) {
	switch {
	case rule.effect == unlisted:
		return nil, notShared("does not pass on %s", quote.Line(quote.Clip(c.method, 80)))
	case rule.effect == changes && c.ReadOnly:
		return nil, readOnly(c.method)
	case rule.effect == runsScript && c.ReadOnly:
		rule.check = ownReadingScript
	case rule.check == nil:
		return json.RawMessage(params), nil
	}
	decoder := json.NewDecoder(strings.NewReader(params))
	decoder.UseNumber()
	if params != "" && decoder.Decode(&c.params) != nil {
		return nil, &cdp.ProtocolError{Message: "Invalid parameters"}
	}
	if err := rule.check(c); err != nil || c.params == nil {
		return nil, err
	}
	return encode(c.params), nil
}

func (from *session) fail(id string, refused *cdp.ProtocolError) {
	const serverError = -32000
	from.client.write(from, `"id":`, id, `,"error":`, string(encode(cdp.Params{"code": serverError, "message": refused.Message, "data": refused.Detail})))
}
