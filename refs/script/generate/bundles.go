package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// The oldest browser that the script is known to run in.
var engines = []api.Engine{{Name: api.EngineChrome, Version: "131"}}

// bundles builds core.js and each feature's index.js. Every feature imports the whole core, so esbuild splits off
// exactly the core as the one chunk that they share.
func bundles(jsonKeys map[string]bool, lexicon string) (files, error) {
	root, err := filepath.Abs(sourceDir)
	if err != nil {
		return nil, err
	}
	options := api.BuildOptions{
		AbsWorkingDir: root, Outdir: "out", ChunkNames: "core-[hash]", Metafile: true,
		Bundle: true, Splitting: true, Format: api.FormatESModule, Engines: engines,
		MinifyIdentifiers: true, MinifySyntax: true, Plugins: []api.Plugin{lexiconPerFolder(lexicon)},
	}
	if err := aliasMembers(&options, jsonKeys); err != nil {
		return nil, err
	}
	features, _ := filepath.Glob(filepath.Join(root, "*", "index.js"))
	for _, entry := range features {
		options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, api.EntryPoint{InputPath: entry, OutputPath: filepath.Base(filepath.Dir(entry))})
	}
	built := api.Build(options)
	if err := errors.Join(failure(built.Errors), failure(built.Warnings)); err != nil {
		return nil, err
	}
	if err := refuseCycles(built.Metafile); err != nil {
		return nil, err
	}
	if len(built.OutputFiles) != len(features)+1 {
		return nil, errors.New("two features share a module that the core lacks: import it in core.js, or move it")
	}
	generated, err := pageFunctions()
	for _, output := range built.OutputFiles {
		name, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(output.Path), ".js"), "-")
		script, failed := installer(name, string(output.Contents))
		generated[filepath.Join(distDir, name+".js")], err = script, errors.Join(err, failed)
	}
	return generated, err
}

// esbuild starts a feature with its imports from the core, and ends the core with its exports, each as "a as b".
var (
	imports = regexp.MustCompile(`^import \{([^}]*)\} from "[^"]*";`)
	exports = regexp.MustCompile(`export \{([^}]*)\};\s*$`)
)

// installer makes a module into a plain script. The core keeps its exports under a symbol, since an element's id can
// shadow any plain name on the window, and the features take theirs from there.
func installer(name, module string) (string, error) {
	const home = `globalThis[Symbol.for("tabwire.core")]`
	var script string
	if found := exports.FindStringSubmatch(module); name == "core" && found != nil {
		members := regexp.MustCompile(`([\w$]+) as ([\w$]+)`).ReplaceAllString(found[1], "$2: $1")
		script = home + ` ??= (() => {"use strict";` + withLocalGlobals(strings.TrimSuffix(module, found[0])) + "return {" + members + "}})()"
	} else if found := imports.FindStringSubmatch(module); found != nil {
		members := strings.ReplaceAll(found[1], " as ", ": ")
		script = `(() => {"use strict"; const {` + members + "} = " + home + ";" + withLocalGlobals(strings.TrimPrefix(module, found[0])) + "})()"
	} else {
		return "", fmt.Errorf("the bundle %s is not linked to the core: its index.js must import ../core.js", name)
	}
	short := minify(script)
	return string(short.Code), failure(short.Errors)
}

// withLocalGlobals binds the globals that a module uses often, whose names can then be shortened.
func withLocalGlobals(module string) string {
	uses := map[string]int{}
	for _, found := range regexp.MustCompile(`[^.\w](document|performance|Math|Boolean|Number|Weak(Map|Ref)|Set|Text|Node|ShadowRoot|(HTML\w*|SVG\w*)?Element)\b`).FindAllStringSubmatch(module, -1) {
		uses[found[1]]++
	}
	maps.DeleteFunc(uses, func(_ string, count int) bool { return count < 3 })
	return "const {" + strings.Join(slices.Sorted(maps.Keys(uses)), ",") + "} = globalThis;\n" + module
}

// pageFunctions shortens each function of js/page. It is assigned meanwhile, or it would be dropped as unused.
func pageFunctions() (files, error) {
	generated := files{}
	paths, err := filepath.Glob(filepath.Join(sourceDir, "page", "*.js"))
	for _, path := range paths {
		source, unread := os.ReadFile(path)
		short := minify("kept = " + string(source))
		generated[filepath.Join(distDir, "page", filepath.Base(path))] = strings.TrimRight(strings.TrimPrefix(string(short.Code), "kept="), ";\n") + "\n"
		err = errors.Join(err, unread, failure(short.Errors))
	}
	return generated, err
}

// refuseCycles keeps the modules in an order in which each can be read, and tested, without those after it.
func refuseCycles(metafile string) error {
	var meta struct {
		Inputs map[string]struct{ Imports []struct{ Path string } }
	}
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return err
	}
	done := map[string]bool{}
	var visit func(path []string) error
	visit = func(path []string) error {
		module := path[len(path)-1]
		if first := slices.Index(path, module); first < len(path)-1 {
			return fmt.Errorf("these modules import each other: %s", strings.Join(path[first:], " > "))
		}
		for _, imported := range meta.Inputs[module].Imports {
			if done[imported.Path] {
				continue
			}
			if err := visit(append(path, imported.Path)); err != nil {
				return err
			}
		}
		done[module] = true
		return nil
	}
	for _, module := range slices.Sorted(maps.Keys(meta.Inputs)) {
		if err := visit([]string{module}); err != nil {
			return err
		}
	}
	return nil
}

func minify(script string) api.TransformResult {
	return api.Transform(script, api.TransformOptions{Engines: engines, Charset: api.CharsetUTF8, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true})
}

func failure(messages []api.Message) error {
	if len(messages) == 0 {
		return nil
	}
	return errors.New(strings.Join(api.FormatMessages(messages, api.FormatMessagesOptions{}), ""))
}
