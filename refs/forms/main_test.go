package forms

import (
	"flag"
	"testing"
)

// The properties are checked on the same inputs in every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
