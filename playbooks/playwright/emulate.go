package playwright

import (
	"fmt"
	"slices"
	"strings"

	"tabwire/playbooks/vars"
)

// emulate gives the test's context what Playwright can set only before the first page.
func (s *step) emulate() (calls []string) {
	var width, height int
	var scale float64
	if viewport := s.fixed("viewport"); viewport != "" {
		if read, _ := fmt.Sscanf(viewport, "%dx%d@%g", &width, &height, &scale); read < 2 {
			s.refuse("its viewport is no size")
		}
		calls = append(calls, method(s.tab, "setViewportSize", fmt.Sprintf("{ width: %d, height: %d }", width, height)))
	}
	if scheme := s.arg("color_scheme"); scheme != "" {
		calls = append(calls, method(s.tab, "emulateMedia", object(property("colorScheme", scheme))))
	}
	if offline, online := s.flag("offline"), s.flag("online"); offline || online {
		calls = append(calls, method("context", "setOffline", fmt.Sprint(offline)))
	}
	calls = slices.Concat(calls, s.media(), s.clock(), s.permissions(), s.initScripts())
	var settings []string
	if scale > 0 {
		settings = append(settings, fmt.Sprintf("deviceScaleFactor: %g,", scale))
	}
	if device := s.fixed("device"); device != "" {
		settings = slices.Insert(settings, 0, "..."+s.call("device", literal(device))+",")
		s.touches = true
	}
	for _, setting := range [][2]string{{"locale", "locale"}, {"timezone", "timezoneId"}, {"user_agent", "userAgent"}} {
		if value := s.fixed(setting[0]); value != "" {
			settings = append(settings, property(setting[1], literal(value))+",")
		}
	}
	if s.settings = append(s.settings, settings...); len(settings) > 0 && (s.acted || s.If != nil) {
		s.refuse("Playwright sets that only before the first page")
	}
	return calls
}

// names reads a key whose values decide what code is written, and may have commas between them.
func (s *step) names(key string) (names []string) {
	for _, item := range s.list(key) {
		if _, hasVariable := item.(vars.Template); hasVariable {
			s.refuse("its " + key + " holds a variable")
		}
		for name := range strings.SplitSeq(vars.Text(item), ",") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

// media replaces all that an earlier step has set, as the verb does.
func (s *step) media() []string {
	names := s.names("media")
	if names == nil {
		return nil
	}
	var options []string
	for _, each := range [][3]string{
		{"print", "media", "print"}, {"reduced-motion", "reducedMotion", "reduce"}, {"more-contrast", "contrast", "more"}, {"forced-colors", "forcedColors", "active"},
	} {
		value := "null"
		if slices.Contains(names, each[0]) {
			value = literal(each[2])
		}
		options = append(options, property(each[1], value))
		names = slices.DeleteFunc(names, func(name string) bool { return name == each[0] || name == "screen" || name == "off" })
	}
	if len(names) > 0 {
		s.refuse("its media " + names[0] + " has no equal")
	}
	return []string{method(s.tab, "emulateMedia", object(options...))}
}

// clock has the page read the time, since one with no offset is in the page's zone.
func (s *step) clock() []string {
	if s.Args.Text("time") == "off" {
		s.refuse("Playwright cannot take its clock away again")
	}
	at := s.arg("time")
	if at == "" {
		return nil
	}
	parsed := method(s.tab, "evaluate", `(time) => Date.parse(time.length > 10 ? time : time + "T00:00")`, at)
	return []string{method("context.clock", "setFixedTime", "await "+parsed)}
}

func (s *step) permissions() []string {
	var granted []string
	for _, name := range s.names("permission") {
		if name = strings.TrimSuffix(name, "=granted"); name == "off" || strings.Contains(name, "=") {
			s.refuse("only a permission that is granted is converted")
		}
		granted = append(granted, literal(name))
	}
	if granted == nil {
		return nil
	}
	return []string{method("context", "grantPermissions", array(granted))}
}

func (s *step) initScripts() (calls []string) {
	for _, path := range s.texts("init_script") {
		if path == literal("off") {
			s.refuse("Playwright cannot take an init script away again")
		}
		calls = append(calls, method(s.tab, "addInitScript", object(property("path", path))))
	}
	return calls
}
