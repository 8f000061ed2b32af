// Package download gets a file's bytes out of the browser: by its URL, or from the download that a click starts.
package download

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"

	"tabwire/cdp/request"
)

// File is a download that is ready to be read.
type File struct {
	// Name is what the page or server offers, and is not yet safe to use.
	Name, URL string
	// Body gives an error, never an early end, if the file is not whole.
	Body io.ReadCloser
	// Status is the server's, or 0 where the browser has judged it.
	Status int
	// IsPage says that the server sent a web page to show, as it does when a login is missing.
	IsPage bool
}

// Progress is told the bytes that have come, and the total or else 0.
type Progress func(received, total int64)

// Get asks for a URL. The browser's own downloads have no part in it. linkName is a link's download attribute.
func Get(ctx context.Context, client *request.Client, address, linkName string, progress Progress) (*File, error) {
	response, err := client.Do(ctx, request.Request{Method: http.MethodGet, URL: address})
	if err != nil {
		return nil, err
	}
	body := &counted{ReadCloser: response.Body, progress: progress}
	if response.Header.Get("Content-Encoding") == "" {
		body.total, _ = strconv.ParseInt(response.Header.Get("Content-Length"), 10, 64)
	}
	return &File{
		Name: nameFor(response.Header, linkName, response.URL),
		URL:  response.URL, Body: body, Status: response.Status,
		IsPage: request.IsWeb(address) && isPage(response.Header) && !NamesPage(cmp.Or(linkName, lastSegment(address))),
	}, nil
}

type counted struct {
	io.ReadCloser
	received, total int64
	progress        Progress
}

func (c *counted) Read(into []byte) (int, error) {
	n, err := c.ReadCloser.Read(into)
	c.received += int64(n)
	c.progress(c.received, c.total)
	return n, err
}
