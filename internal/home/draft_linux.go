package home

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// An open file can be linked to only through its entry here.
const openFiles = "/proc/self/fd/"

func openUnnamed(folder string) (file *os.File, ok bool) {
	if _, err := os.Stat(openFiles); err != nil {
		return nil, false
	}
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, FileMode)
	return file, err == nil
}

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, openFiles+strconv.Itoa(int(file.Fd())), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
