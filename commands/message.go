package commands

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// maxBodyBytes bounds a body that is held in memory: one that is sent, mocked or printed.
const maxBodyBytes = 64 << 20

// MessageFlags are the headers and body of a request or a mocked response.
type MessageFlags struct {
	Header   []string `short:"H" sep:"none" placeholder:"'NAME: VALUE'" help:"Add this header. Repeatable."`
	Body     *string  `step:"body" placeholder:"TEXT" help:"The body. Its Content-Type is JSON, a form or plain text, by its look."`
	BodyFile string   `placeholder:"PATH" help:"Take the body from this file."`
}

// message returns a nil body if none was given.
func (f MessageFlags) message() (header http.Header, body []byte, err error) {
	if header, err = parseHeaders(f.Header); err != nil {
		return nil, nil, err
	}
	switch {
	case f.Body != nil && f.BodyFile != "":
		err = fault.Usage("bad_usage", "there is room for one body only").WithHint("give --body or --body-file")
	case f.Body != nil:
		body = append([]byte{}, *f.Body...)
	case f.BodyFile != "":
		body, err = readBody(f.BodyFile)
	}
	if len(body) > 0 && header.Get("Content-Type") == "" {
		header.Set("Content-Type", contentTypeOf(body))
	}
	return header, body, err
}

func readBody(path string) ([]byte, error) {
	file, err := os.Open(path)
	var body []byte
	if err == nil {
		defer file.Close()
		body, err = io.ReadAll(io.LimitReader(file, maxBodyBytes+1))
	}
	if err != nil {
		return nil, fault.Usage("no_file", "cannot read the body: %w", err).WithHint("check the path")
	}
	if len(body) > maxBodyBytes {
		return nil, fault.Usage("too_large", "%s is over the limit of %d MB", quote.Text(path), maxBodyBytes>>20).WithHint("send it through the page with tabwire upload")
	}
	return body, nil
}

func contentTypeOf(body []byte) string {
	sniffed := http.DetectContentType(body)
	switch name, _, isPair := strings.Cut(string(body), "="); {
	case json.Valid(body):
		return "application/json"
	case strings.HasPrefix(sniffed, "text/plain") && isPair && name != "" && !strings.ContainsAny(name, " \n"):
		return "application/x-www-form-urlencoded"
	}
	return sniffed
}

// parseHeaders reads "Name: value" lines. An error never repeats a value, which may be a token.
func parseHeaders(lines []string) (http.Header, error) {
	header := http.Header{}
	for i, line := range lines {
		name, value, found := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || !isToken(name) || strings.ContainsFunc(value, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
			return nil, fault.Usage("bad_header", "header %d is not a name, a colon and a value on one line", i+1).
				WithHint("write it as in --header 'Accept: application/json'")
		}
		header.Add(name, value)
	}
	return header, nil
}

// isToken reports whether a word can be a method or a header's name.
func isToken(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) })
}
