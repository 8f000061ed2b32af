// Generate bundles the in-page script into ../dist, and writes the types of its ops and its copy of the lexicon. It is a
// module of its own, so that building tabwire needs neither esbuild nor go/packages.
package main

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const (
	moduleRoot    = "../../.."
	sourceDir     = "../../js"
	distDir       = "../dist"
	tabScriptsDir = moduleRoot + "/cdp/tab/js"
)

// files are contents by path.
type files map[string]string

func main() {
	check := flag.Bool("check", false, "change nothing, and fail if a generated file is stale")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*check); err != nil {
		log.Fatal(err)
	}
}

func run(check bool) error {
	ops, err := declaredOps()
	if err != nil {
		return err
	}
	lexicon, err := lexiconModule()
	if err != nil {
		return err
	}
	generated, err := bundles(ops.keys, lexicon)
	if err != nil {
		return err
	}
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(generated)) {
		sum.Write([]byte(generated[path]))
	}
	generated[filepath.Join(distDir, "checksum")] = hex.EncodeToString(sum.Sum(nil)[:6]) + "\n"
	generated[filepath.Join(sourceDir, "ops.d.ts")] = ops.declarations()
	generated[filepath.Join(sourceDir, "base", "lexicon.js")] = lexicon
	return generated.write(check)
}

// write brings the generated files up to date, and removes those of bundles that are gone.
func (f files) write(check bool) error {
	err := filepath.WalkDir(distDir, func(path string, entry fs.DirEntry, err error) error {
		if _, wanted := f[path]; err == nil && !wanted && !entry.IsDir() {
			f[path] = ""
		}
		return err
	})
	for path, content := range f {
		switch old, _ := os.ReadFile(path); {
		case string(old) == content:
		case check:
			err = errors.Join(err, fmt.Errorf("%s is stale: run go generate ./refs/script", filepath.Base(path)))
		case content == "":
			err = errors.Join(err, os.Remove(path))
		default:
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return err
}
