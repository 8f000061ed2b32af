package doctor

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"tabwire/internal/home"
	"tabwire/internal/quote"
)

const (
	// Deeper than this are only the browser's own files, inside a folder that is checked.
	maxDepth       = 3
	maxPathsListed = 10
	othersBits     = 0o077
)

// files checks that the home can be written, and that nobody else can read it.
func files(dir home.Dir) []Finding {
	probe := dir.Path("doctor-" + strconv.Itoa(os.Getpid()))
	if err := home.Write(probe, []byte("probe")); err != nil {
		return []Finding{failed("files", Problem, err)}
	}
	_ = os.Remove(probe)
	// Windows keeps a user's folders private by access lists, which modes do not show.
	if runtime.GOOS == "windows" {
		return orFine(nil, "files", string(dir)+" is writable")
	}
	open := openToOthers(dir)
	if len(open) == 0 {
		return orFine(nil, "files", string(dir)+" is writable and private")
	}
	// Something can really be read only if both the home and a thing in it are open.
	level := Warning
	if len(open) > 1 && open[0] == quote.Shell(string(dir)) {
		level = Problem
	}
	return []Finding{{"files", level, fmt.Sprintf("paths that are open to other users: %d", len(open)),
		"chmod go-rwx " + strings.Join(open[:min(len(open), maxPathsListed)], " ")}}
}

// openToOthers lists paths as shell words.
func openToOthers(dir home.Dir) (open []string) {
	_ = fs.WalkDir(os.DirFS(string(dir)), ".", func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.Type() == fs.ModeSymlink {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.Mode().Perm()&othersBits != 0 {
			open = append(open, quote.Shell(filepath.Join(string(dir), path)))
		}
		if entry.IsDir() && strings.Count(path, "/")+1 >= maxDepth {
			return fs.SkipDir
		}
		return nil
	})
	return open
}
