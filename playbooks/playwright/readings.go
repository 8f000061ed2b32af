package playwright

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// reading converts a verb that gives a value into the call to await. It is "" for any other.
func (s *step) reading() string {
	switch s.Verb.Name {
	case "read":
		if s.Args.Get("selector") == nil {
			return method(s.document(), "innerText", `"body"`)
		}
		return method(s.target("selector"), "innerText", s.options())
	case "value":
		return method(s.target("selector"), "inputValue", s.options())
	case "attr":
		return method(s.narrowed("selector", true), "getAttribute", s.arg("name"), s.options())
	case "count":
		return method(s.narrowed("selector", true), "count")
	case "eval":
		if s.Args.Get("js") == nil {
			s.refuse("its script is in a file")
		}
		return s.script()
	case "fetch":
		return s.fetch()
	case "download":
		key := "click"
		if s.Args.Get(key) == nil {
			s.refuse("only what a click downloads is converted")
		}
		return s.call("download", s.target(key), s.arg("out"))
	case "auth check":
		return s.call("expectLoggedIn", s.tab)
	}
	return ""
}

func (s *step) fetch() string {
	body, data := s.get("body"), ""
	headers := s.pairs("header", ":")
	_, isMapping := body.(map[string]any)
	switch {
	case cmp.Or(s.fixed("auth"), s.book.Auth) == "none":
		s.refuse("it sends no cookies")
	case body == nil:
	case isMapping && !strings.Contains(strings.ToLower(headers), "content-type"):
		data = s.value(body)
	case isMapping || playbooks.HasPlaceholders(body) || !strings.Contains(strings.ToLower(headers), "content-type"):
		s.refuse("its body is neither a mapping for JSON, nor fixed text with a Content-Type")
	default:
		data = s.text(body, vars.Plain)
	}
	verb := s.arg("method")
	if data != "" {
		verb = cmp.Or(verb, `"POST"`)
	}
	options := s.options(option("method", verb), option("headers", headers), option("data", data))
	return s.call("request", s.tab, s.url(), cmp.Or(options, "{}"), s.statuses())
}

// pairs reads a key that is a mapping, or a list of names and values, into an object.
func (s *step) pairs(key, joiner string) string {
	var properties []string
	if mapping, isMapping := s.get(key).(map[string]any); isMapping {
		for _, name := range slices.Sorted(maps.Keys(mapping)) {
			properties = append(properties, property(name, s.text(mapping[name], vars.Plain)))
		}
		return object(properties...)
	}
	for _, pair := range s.list(key) {
		var stand holes
		name, value, _ := strings.Cut(stand.punch(pair), joiner)
		if strings.Contains(name, holeMark) {
			s.refuse("a name in its " + key + " holds a variable")
		}
		properties = append(properties, property(name, s.text(stand.refill(strings.TrimLeft(value, " ")), vars.Plain)))
	}
	return object(properties...)
}
