package emulation

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/cdp/emulate"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/textfile"
)

// Every command of the session reads the scripts and sends them.
const maxInitScriptBytes = 4 * textfile.Megabyte

func (c *emulateCommand) permissionsOver(earlier map[string]string) (map[string]string, error) {
	answers := map[string]string{}
	maps.Copy(answers, earlier)
	for _, given := range c.Permission {
		if strings.TrimSpace(given) == unset {
			clear(answers)
			continue
		}
		name, answer, err := emulate.ParsePermission(given)
		if err != nil {
			return nil, err
		}
		if answers[name] = answer; answer == "" {
			delete(answers, name)
		}
	}
	if len(answers) == 0 {
		return nil, nil
	}
	return answers, nil
}

// initScriptsOver reads the files now. One that was given before takes its old place.
func (c *emulateCommand) initScriptsOver(earlier []emulate.InitScript) ([]emulate.InitScript, error) {
	scripts := slices.Clone(earlier)
	for _, path := range c.InitScript {
		if path == unset {
			scripts = nil
			continue
		}
		source, err := textfile.Read(path, maxInitScriptBytes)
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(string(source)) == "" {
			return nil, fault.New("bad_emulation", "the init script %s is empty", quote.Text(path)).WithHint("check the path; --init-script off drops them all")
		}
		script := emulate.InitScript{Source: string(source)}
		if script.Path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(scripts, func(old emulate.InitScript) bool { return old.Path == script.Path }); at >= 0 {
			scripts[at] = script
		} else {
			scripts = append(scripts, script)
		}
	}
	return scripts, nil
}
