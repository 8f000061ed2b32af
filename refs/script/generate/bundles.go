package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// The oldest browser that the script is known to run in.
var engines = []api.Engine{{Name: api.EngineChrome, Version: "131"}}

// bundles builds core.js and each feature's index.js. Every feature imports the whole core, so esbuild splits that
// off as one chunk. Any other chunk is what only some features share, and goes out with each of them.
func bundles(jsonKeys map[string]bool, lexicon string) (files, error) {
	root, err := filepath.Abs(sourceDir)
	if err != nil {
		return nil, err
	}
	options := api.BuildOptions{
		AbsWorkingDir: root, Outdir: "out", ChunkNames: "chunk-[hash]", Metafile: true,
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
	modules := map[string]string{}
	for _, output := range built.OutputFiles {
		modules[strings.TrimSuffix(filepath.Base(output.Path), ".js")] = string(output.Contents)
	}
	generated, err := pageFunctions()
	linked, failed := link(modules)
	for name, script := range linked {
		generated[filepath.Join(distDir, name+".js")] = script
	}
	return generated, errors.Join(err, failed)
}

// pageFunctions shortens those that go out with every action. Each is assigned meanwhile, or it would be dropped as unused.
func pageFunctions() (generated files, err error) {
	generated = files{}
	for from, to := range map[string]string{
		filepath.Join(sourceDir, "page"):     filepath.Join(distDir, "page"),
		filepath.Join(tabScriptsDir, "page"): filepath.Join(tabScriptsDir, "dist"),
	} {
		paths, _ := filepath.Glob(filepath.Join(from, "*.js")) // fails only for a bad pattern
		for _, path := range paths {
			source, unread := os.ReadFile(path)
			short := minify("kept = " + string(source))
			generated[filepath.Join(to, filepath.Base(path))] = strings.TrimRight(strings.TrimPrefix(string(short.Code), "kept="), ";\n") + "\n"
			err = errors.Join(err, unread, failure(short.Errors))
		}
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
