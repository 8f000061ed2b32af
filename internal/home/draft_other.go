//go:build !linux

package home

import (
	"errors"
	"os"
)

func openUnnamed(string) (file *os.File, ok bool) { return nil, false }

func giveName(*os.File, string) error { return errors.ErrUnsupported }
