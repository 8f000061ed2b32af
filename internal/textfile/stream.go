package textfile

import (
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a stream of text into UTF-8 without a byte order mark, as it arrives.
func Decode(raw io.Reader) io.Reader { return transform.NewReader(raw, decoder()) }

func decoder() transform.Transformer { return unicode.BOMOverride(encoding.UTF8Validator) }
