// Package textfile reads the text files that users write.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tabwire/internal/fault"
)

// Megabyte is the unit in which limits are stated.
const Megabyte = 1 << 20

// Read returns a file of at most limit bytes as UTF-8, without its byte order mark.
func Read(path string, limit int64) ([]byte, error) {
	raw, err := readAtMost(path, limit+1)
	if err != nil {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err
		}
		return nil, fault.New("unreadable_file", "cannot read %s: %w", path, err).WithHint("check the path")
	}
	if int64(len(raw)) > limit {
		return nil, fault.New("over_limit", "%s is larger than the limit of %d MB", path, limit/Megabyte).
			WithHint("split it into smaller files")
	}
	text, _, err := transform.Bytes(decoder(), raw)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		text, _, _ = bytes.Cut(text, []byte{0})
		return nil, fault.New("bad_encoding", "%s:%d: this is not UTF-8 text, or it holds a NUL character", path, bytes.Count(text, []byte("\n"))+1).
			WithHint(`save it with the UTF-8 encoding; in a spreadsheet, as "CSV UTF-8"`)
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")) {
		return nil, fault.New("invalid_yaml", "%s:1: the file starts with a Markdown code fence", path).WithHint("remove the lines with ```")
	}
	return text, nil
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Decode turns a stream of text into UTF-8 without a byte order mark, as it arrives.
func Decode(raw io.Reader) io.Reader { return transform.NewReader(raw, decoder()) }

func decoder() transform.Transformer { return unicode.BOMOverride(encoding.UTF8Validator) }
