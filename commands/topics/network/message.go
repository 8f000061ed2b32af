package network

import (
	"net/http"
	"slices"

	"tabwire/cdp/request"
	"tabwire/internal/bodytype"
	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

// maxBodyBytes bounds a body that is held in memory: one that is sent, mocked or printed.
const maxBodyBytes = 64 << 20

// MessageFlags are the headers and body of a request or a mocked response.
type MessageFlags struct {
	Header   []string `short:"H" sep:"none" placeholder:"'NAME: VALUE'" help:"Add this header. Repeatable."`
	Body     *string  `step:"body" placeholder:"TEXT" help:"The body. Its Content-Type is JSON, a form or plain text, by its look."`
	BodyFile string   `step:"source" placeholder:"PATH" help:"Take the body from this file."`
}

// message returns a nil body if none was given.
func (f MessageFlags) message() (header http.Header, body []byte, err error) {
	if header, err = request.ParseHeaders(f.Header); err != nil {
		return nil, nil, err
	}
	switch {
	case f.Body != nil && f.BodyFile != "":
		err = fault.New("bad_usage", "there is room for one body only").WithHint("give --body or --body-file")
	case f.Body != nil:
		body = append([]byte{}, *f.Body...)
	case f.BodyFile != "":
		if body, err = textfile.ReadBytes(f.BodyFile, maxBodyBytes); fault.Is(err, "over_limit") {
			err = fault.From(err).WithHint("send it through the page with tabwire upload")
		}
	}
	if len(body) > 0 && header.Get("Content-Type") == "" {
		// Editors put a byte order mark before JSON and forms, and servers take none there.
		if text, isText := request.Text(body, ""); isText && slices.Contains([]string{bodytype.JSON, bodytype.Form}, bodytype.Of([]byte(text))) {
			body = []byte(text)
		}
		header.Set("Content-Type", bodytype.Of(body))
	}
	return header, body, err
}
