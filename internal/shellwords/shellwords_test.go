package shellwords

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kballard/go-shellquote"
)

func TestBackslashesOfPathsAreKept(t *testing.T) {
	for line, want := range map[string][]string{
		`upload #f C:\Users\Zoë\1.txt ..\é\_a\.b`: {"upload", "#f", `C:\Users\Zoë\1.txt`, `..\é\_a\.b`},
		`--out=out\a.csv CORP\ann \d+`:            {`--out=out\a.csv`, `CORP\ann`, `\d+`},
		`"C:\My Files\a" '\\host\share'`:          {`C:\My Files\a`, `\\host\share`},
		`"C:\\a\\b" "\\\\host\\share" C\:x`:       {`C:\a\b`, `\\host\share`, `C\:x`},
		`My\ Files it\'s \#a a\\b "x\"y\n"`:       {"My Files", "it's", "#a", `a\b`, `x"y\n`},
		`C:\\Users\\ann`:                          {`C:\Users\ann`},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q, %v", line, got, err)
		}
	}
}

func TestAPathThatWouldLoseOneIsRefused(t *testing.T) {
	for _, line := range []string{`\\host\share`, `"\\host\share"`, `C:\dir\ next`, `C:\$Recycle.Bin`, `C:\a\(old)`, `a\~b\c`} {
		if got, err := Split(line); !errors.Is(err, ErrAmbiguous) {
			t.Errorf("%s gives %q, %v", line, got, err)
		}
	}
}

func TestWhatIsQuotedForAShellSurvives(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune(" #'\"\\$[a:~€")
	for range 5000 {
		word := make([]rune, random.IntN(7))
		for i := range word {
			word[i] = alphabet[random.IntN(len(alphabet))]
		}
		want := []string{string(word), "next"}
		if got, err := Split(shellquote.Join(want...)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q gives %q, %v", want, got, err)
		}
	}
}
