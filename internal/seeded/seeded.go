// Package seeded is for tests that call rapid.Check.
package seeded

import (
	"flag"
	"testing"
)

// Main checks the properties on the same inputs in every run, unless -rapid.seed says otherwise.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
