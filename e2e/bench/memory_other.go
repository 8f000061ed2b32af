//go:build !unix

package main

import "os"

func peakMegabytes(*os.ProcessState) string { return "not measured" }
