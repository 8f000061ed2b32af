package look

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tabwire/internal/home"
	"tabwire/internal/outfile"
)

func timeName(ending string) string { return time.Now().Format("20060102-150405.000.") + ending }

// partPath names a part of the picture at path, from 1: page.png, page.part2.png.
func partPath(path string, part int) string {
	if part == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s.part%d%s", strings.TrimSuffix(path, extension), part, extension)
}

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// saveParts writes the files of one picture. It removes the further parts of a longer one that it replaces, which
// would pass for its own.
func saveParts(destination *outfile.Destination, offered string, files [][]byte) (paths []string, err error) {
	first, err := destination.Save(offered, bytes.NewReader(files[0]))
	if err != nil {
		return nil, err
	}
	paths = []string{first.Path}
	for i, file := range files[1:] {
		paths = append(paths, partPath(first.Path, i+2))
		if err := outfile.Write(paths[i+1], file); err != nil {
			return nil, err
		}
	}
	for part := len(files) + 1; exists(partPath(first.Path, part)); part++ {
		if err := os.Remove(partPath(first.Path, part)); err != nil {
			return nil, home.WriteFailure(partPath(first.Path, part), err)
		}
	}
	return paths, nil
}
