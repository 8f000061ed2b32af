// Package skill puts the guide for an agent where agents look for it.
package skill

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
)

type agent struct {
	name     string
	settings string // The folder that shows that the user has this agent.
	skills   string
}

func agents(user string) []agent {
	claude := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(user, ".claude"))
	opencode := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(user, ".config")), "opencode")
	return []agent{
		{"claude", claude, filepath.Join(claude, "skills")},
		{"codex", filepath.Join(user, ".codex"), filepath.Join(user, ".agents", "skills")},
		{"cursor", filepath.Join(user, ".cursor"), filepath.Join(user, ".cursor", "skills")},
		{"opencode", opencode, filepath.Join(opencode, "skills")},
	}
}

// Folders returns the folder of skills that where names: an agent's, or itself. For "", those of the user's agents.
func Folders(where string) ([]string, error) {
	if strings.ContainsAny(where, `/\.`) {
		return []string{where}, nil
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return nil, fault.New("no_home", "there is no home folder: %w", err).WithHint("tabwire skill install ./DIR")
	}
	known := agents(user)
	var names, folders []string
	for _, each := range known {
		names = append(names, each.name)
		if strings.EqualFold(where, each.name) || (where == "" && exists(each.settings)) {
			folders = append(folders, each.skills)
		}
	}
	switch {
	case len(folders) > 0:
		return folders, nil
	case where == "":
		return []string{known[0].skills}, nil
	}
	if nearest := suggest.Nearest(where, names); !exists(where) && nearest != "" {
		return nil, fault.New("bad_usage", "%s is neither an agent nor a folder", quote.Text(where)).
			WithHint("tabwire skill install %s    # or %s for a new folder", nearest, quote.Shell("./"+where))
	}
	return []string{where}, nil
}

// Install writes the guide into a folder of skills. A different one that was there, which may be edited, is kept as earlier.
func Install(guide, skills string) (path, earlier string, err error) {
	path, err = filepath.Abs(filepath.Join(skills, "tabwire", "SKILL.md"))
	if err != nil {
		return "", "", err
	}
	if old, err := os.ReadFile(path); err == nil && string(old) != guide {
		earlier = path + ".bak"
		if err := home.Write(earlier, old); err != nil {
			return "", "", err
		}
	}
	return path, earlier, home.Write(path, []byte(guide))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
