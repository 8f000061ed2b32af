//go:build !windows

package home

// whenFree runs a step once: only Windows keeps a file from one process because another has it open.
func whenFree(step func() error) error { return step() }
