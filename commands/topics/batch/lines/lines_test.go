package lines

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"tabwire/internal/fault"
)

const clean = "# a note\nfill #name \"Zoë's mug\"  # why\n\n\ttabwire click '#save'\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	want := []Line{{Number: 2, Words: []string{"fill", "#name", "Zoë's mug"}}, {Number: 4, Words: []string{"click", "#save"}}}
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CRLF": crlf, "CR": strings.ReplaceAll(clean, "\n", "\r"), "UTF-16": wide,
		"no last line end": strings.TrimSpace(clean), "blank lines at the end": crlf + " \r\n\r\n",
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got := slices.Collect(Read(source)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %v", name, got)
			}
		}
	}
}

func TestNothingIsExpanded(t *testing.T) {
	got, err := Split("fill * $HOME \"$(id) `id`\" ~ a;b '# kept' \\# #")
	if want := []string{"fill", "*", "$HOME", "$(id) `id`", "~", "a;b", "# kept", "#", "#"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadLinesNameTheirCause(t *testing.T) {
	for text, code := range map[string]string{
		"fill e1 it's\n": "bad_line", "fill e1 a\\\n": "bad_line", "[1]\n": "bad_line", `upload e1 \\host\share`: "bad_line",
		"fill e1 caf\xe9\n": "bad_encoding", "f\x00i\x00\n": "bad_encoding", strings.Repeat("x", MaxBytes+1): "over_limit",
	} {
		got := slices.Collect(Read(strings.NewReader("status\n" + text)))
		if len(got) != 2 || got[1].Number != 2 || !fault.Is(got[1].Err, code) {
			t.Errorf("%.20q: got %.100v", text, got)
		}
	}
}

func TestQuotedWordsSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune(" \t#'\"\\$[a€")
	for range 2000 {
		words, quoted := []string{"fill"}, "fill"
		for range random.IntN(4) {
			word := make([]rune, random.IntN(6))
			for i := range word {
				word[i] = alphabet[random.IntN(len(alphabet))]
			}
			words, quoted = append(words, string(word)), quoted+" '"+strings.ReplaceAll(string(word), "'", `'\''`)+"'"
		}
		array, _ := json.Marshal(words)
		for _, line := range []string{quoted, quoted + " # it's a note", string(array)} {
			if got, err := Split(line); err != nil || !slices.Equal(got, words) {
				t.Fatalf("%s gives %q, %v", line, got, err)
			}
		}
	}
}
