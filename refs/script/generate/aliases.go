package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// aliasMembers has the bundles use the DOM's members under other names. See js/dom/aliases.js for why.
func aliasMembers(options *api.BuildOptions, jsonKeys map[string]bool) error {
	list, err := os.ReadFile(filepath.Join(sourceDir, "dom", "aliases.txt"))
	members := strings.Fields(string(list))
	options.MangleProps, options.MangleCache = "^("+strings.Join(members, "|")+")$", map[string]any{}
	options.Define = map[string]string{"ALIASED_MEMBERS": strconv.Quote(strings.Join(members, " "))}
	for i, member := range members {
		if jsonKeys[member] {
			return fmt.Errorf("%s is a member in aliases.txt, and so cannot be a key of an op's JSON", member)
		}
		options.MangleCache[member] = "$" + strconv.FormatInt(int64(i), 36)
	}
	return err
}
