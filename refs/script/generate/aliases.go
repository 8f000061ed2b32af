package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// shortened are the script's own properties whose names cost the most bytes. None may be looked up by a string.
const shortened = `actedOn chunksAt closeGroup detachedEditor editorInput editorLine endLine inControl leftField
	mayHaveTurnedOver observedSince openGroup readTexts referenced reshapes titleAt unobservable`

// aliasMembers has the bundles use the DOM's members under other names. See js/dom/aliases.js for why.
func aliasMembers(options *api.BuildOptions, jsonKeys map[string]bool) error {
	list, err := os.ReadFile(filepath.Join(sourceDir, "dom", "aliases.txt"))
	members := strings.Fields(string(list))
	renamed := append(strings.Fields(shortened), members...)
	if at := slices.IndexFunc(renamed, func(name string) bool { return jsonKeys[name] }); at >= 0 {
		return fmt.Errorf("%s is renamed by aliases.txt or aliases.go, and so cannot be a key of an op's JSON", renamed[at])
	}
	options.MangleProps, options.MangleCache = "^("+strings.Join(renamed, "|")+")$", map[string]any{}
	options.Define = map[string]string{"ALIASED_MEMBERS": strconv.Quote(strings.Join(members, " "))}
	for i, member := range members {
		options.MangleCache[member] = "$" + strconv.FormatInt(int64(i), 36)
	}
	return err
}
