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
	raw, err := ReadBytes(path, limit)
	if err != nil {
		return nil, err
	}
	return Text(path, raw, nil)
}

// ReadBytes returns a file of at most limit bytes as it is.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	return ReadAll(path, file, limit)
}

// ReadAll is ReadBytes for a stream. The name is for errors.
func ReadAll(name string, source io.Reader, limit int64) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(source, limit+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	if int64(len(raw)) > limit {
		return nil, fault.New("over_limit", "%s is larger than the limit of %d MB", name, limit/Megabyte).
			WithHint("split it into smaller files")
	}
	return raw, nil
}

func unreadable(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fault.New("unreadable_file", "cannot read %s: %w", name, err).WithHint("check the path")
}

// Text turns a file's bytes into UTF-8. Unless they start with a byte order mark, they are in the given encoding, or
// with none in UTF-8.
func Text(name string, raw []byte, from encoding.Encoding) ([]byte, error) {
	source, expected, invalid := decoder(), "UTF-8 text", "\x00"
	if from != nil && from != unicode.UTF8 {
		// These decoders put U+FFFD for what they cannot read.
		source, expected, invalid = unicode.BOMOverride(from.NewDecoder()), "text in that encoding", "\x00\ufffd"
	}
	text, _, err := transform.Bytes(source, raw)
	if at := bytes.IndexAny(text, invalid); at >= 0 {
		text, err = text[:at], encoding.ErrInvalidUTF8
	}
	if err != nil {
		return nil, fault.New("bad_encoding", "%s:%d: this is not %s, or it holds a NUL character", name, bytes.Count(text, []byte("\n"))+1, expected).
			WithHint(`save it with the UTF-8 encoding; in a spreadsheet, as "CSV UTF-8"`)
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")) {
		return nil, fault.New("invalid_yaml", "%s:1: the file starts with a Markdown code fence", name).WithHint("remove the lines with ```")
	}
	return text, nil
}

// Decode turns a stream of text into UTF-8 without a byte order mark, as it arrives.
func Decode(raw io.Reader) io.Reader { return transform.NewReader(raw, decoder()) }

func decoder() transform.Transformer { return unicode.BOMOverride(encoding.UTF8Validator) }
