package download

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"tabwire/cdp/tab"
)

// nameFor names a file as Chrome would: by the server's word, else the link's, else the URL's.
func nameFor(header http.Header, linkName, address string) string {
	if name := dispositionName(header.Get("Content-Disposition")); name != "" {
		return name
	}
	name := cmp.Or(linkName, lastSegment(address), "download")
	if path.Ext(name) == "" {
		name += extensionOf(tab.MediaType(header))
	}
	return name
}

// extensionOf has the common types itself, as a system's table may be missing, and says of none which is the usual one.
func extensionOf(kind string) string {
	const office = "application/vnd.openxmlformats-officedocument."
	all, _ := mime.ExtensionsByType(kind)
	usual, common := map[string]string{
		"application/octet-stream": "", "text/plain": ".txt", "image/jpeg": ".jpeg", "audio/mpeg": ".mp3", "text/calendar": ".ics",
		"application/msword": ".doc", "application/vnd.ms-excel": ".xls", "application/vnd.ms-powerpoint": ".ppt",
		office + "wordprocessingml.document": ".docx", office + "spreadsheetml.sheet": ".xlsx", office + "presentationml.presentation": ".pptx",
		"application/gzip": ".gz", "application/x-zip-compressed": ".zip",
	}[kind]
	_, subtype, _ := strings.Cut(strings.TrimSuffix(kind, "+xml"), "/")
	switch {
	case common:
		return usual
	case slices.Contains(all, "."+subtype):
		return "." + subtype
	case len(all) == 1:
		return all[0]
	}
	return ""
}

// dispositionName reads Content-Disposition as servers really write it, most of which mime.ParseMediaType refuses.
func dispositionName(header string) string {
	var plain, extended string
	for header != "" {
		var key, value string
		switch key, value, header = nextParameter(header); strings.ToLower(key) {
		case "filename":
			plain = cmp.Or(plain, decodePlain(value))
		case "filename*":
			extended = cmp.Or(extended, decodeExtended(value))
		}
	}
	return cmp.Or(extended, plain)
}

// nextParameter reads key=value up to a semicolon. A value in quotes may hold one.
func nextParameter(text string) (key, value, rest string) {
	end := strings.IndexAny(text, "=;")
	if end < 0 || text[end] == ';' {
		_, rest, _ = strings.Cut(text, ";")
		return "", "", rest
	}
	key, text = strings.TrimSpace(text[:end]), strings.TrimSpace(text[end+1:])
	if !strings.HasPrefix(text, `"`) {
		value, rest, _ = strings.Cut(text, ";")
		return key, strings.TrimSpace(value), rest
	}
	var quoted strings.Builder
	for at := 1; at < len(text); at++ {
		if after := strings.TrimLeft(text[at+1:], " \t"); text[at] == '"' && (after == "" || after[0] == ';') {
			return key, quoted.String(), after
		}
		if text[at] == '\\' && at+1 < len(text) {
			at++
		}
		quoted.WriteByte(text[at])
	}
	return key, quoted.String(), ""
}

// decodePlain takes RFC 2047's encoded words, or percent-encoded UTF-8.
func decodePlain(value string) string {
	words := mime.WordDecoder{CharsetReader: func(charset string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(charset)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}}
	if decoded, err := words.DecodeHeader(value); err == nil && decoded != value {
		return decoded
	}
	if decoded, err := url.PathUnescape(value); err == nil && utf8.ValidString(decoded) {
		return decoded
	}
	return value
}

// decodeExtended takes RFC 8187's charset'language'percent-encoded. It gives "" for anything else.
func decodeExtended(value string) string {
	parts := strings.SplitN(value, "'", 3)
	encoding, err := htmlindex.Get(parts[0])
	if len(parts) < 3 || err != nil {
		return ""
	}
	raw, _ := url.PathUnescape(parts[2])
	if decoded, err := encoding.NewDecoder().String(raw); err == nil && !strings.ContainsRune(decoded, utf8.RuneError) {
		return decoded
	}
	return ""
}

func lastSegment(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Path[strings.LastIndexByte(parsed.Path, '/')+1:]
}
