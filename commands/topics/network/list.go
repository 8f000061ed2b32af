package network

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"tabwire/cdp/traffic"
	"tabwire/commands/output"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// The bounds on one request's text, without --all.
const (
	shownURL  = 300
	shownBody = 2000
	// Of a WebSocket or an event stream, the latest messages are shown.
	shownMessages = 20
	shownMessage  = 300
)

// listedRequest is an exchange in JSON, with only the parts that were asked for.
type listedRequest struct {
	traffic.Exchange
	RequestHeaders  map[string]string `json:"request_headers,omitempty"`
	ResponseHeaders map[string]string `json:"response_headers,omitempty"`
}

type networkData struct {
	Requests   []listedRequest `json:"requests"`
	Dropped    int             `json:"dropped,omitempty"`
	Incomplete bool            `json:"incomplete,omitempty"`
	HAR        string          `json:"har,omitempty"`
}

// listing masks the exchanges, and words them.
func (c *networkCommand) listing(exchanges []*traffic.Exchange, dropped int) (verb.Result, *networkData) {
	if !c.Reveal {
		traffic.Mask(exchanges)
	}
	requests := make([]listedRequest, len(exchanges))
	for i, e := range exchanges {
		request := listedRequest{Exchange: *e}
		if c.Headers {
			request.RequestHeaders, request.ResponseHeaders = headerObject(e.RequestHeader), headerObject(e.ResponseHeader)
		}
		if !c.showsBody(e) {
			request.RequestBody, request.ResponseBody, request.Binary, request.BodyMissing = "", "", false, ""
		}
		requests[i] = request
	}
	data := &networkData{Requests: requests, Dropped: dropped}
	result := verb.Result{Text: cmp.Or(c.text(requests), "no requests"), Data: data, Value: requests}
	if dropped > 0 {
		result.Text += fmt.Sprintf("\n%d more came after the limit of %d; narrow them with --filter", dropped, traffic.MaxExchanges)
	}
	return result, data
}

// text keeps the order of time. Within the bound, data and failures come before what the page is made of.
func (c *networkCommand) text(requests []listedRequest) string {
	blocks, room, omitted := make([]string, len(requests)), refs.DefaultBudget, 0
	for _, assets := range []bool{false, true} {
		for i, request := range requests {
			if (request.IsAsset() && request.Error == "" && request.Status < 400) != assets {
				continue
			}
			if block := c.block(request); c.All || len(block) <= room || room == refs.DefaultBudget {
				blocks[i], room = block+"\n", room-len(block)
			} else {
				omitted++
			}
		}
	}
	if omitted > 0 {
		blocks = append(blocks, fmt.Sprintf("%d of %d requests left out; use --filter TEXT or --all", omitted, len(requests)))
	}
	return strings.TrimSuffix(strings.Join(blocks, ""), "\n")
}

func (c *networkCommand) block(request listedRequest) string {
	status, outcome := "-", fmt.Sprintf("%dms %s", request.Duration, output.Size(request.Size))
	if request.Status != 0 {
		status = strconv.Itoa(request.Status)
	}
	switch {
	case request.Pending && request.Status != 0:
		outcome = fmt.Sprintf("%dms unfinished", request.Duration)
	case request.Pending:
		outcome = "unfinished"
	case request.Earlier:
		outcome, request.URL = "opened earlier", cmp.Or(request.URL, "?")
	}
	lines := []string{fmt.Sprintf("%s %s %s %s %s",
		cmp.Or(request.Method, "?"), status, request.Type, c.clip(request.URL, shownURL), cmp.Or(request.Error, outcome))}
	lines = c.appendMessage(lines, "  > ", request.RequestHeaders, request.RequestBody)
	body := request.ResponseBody
	if request.Binary {
		body = "(" + request.MIME + ", not text)"
	} else if request.BodyMissing != "" {
		body = "(no body: " + request.BodyMissing + ")"
	}
	lines = c.appendMessage(lines, "  < ", request.ResponseHeaders, body)
	lines = append(lines, c.messageLines(&request.Exchange)...)
	for i, line := range lines {
		lines[i] = quote.Line(line)
	}
	return strings.Join(lines, "\n")
}

func (c *networkCommand) appendMessage(lines []string, mark string, headers map[string]string, body string) []string {
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		lines = append(lines, mark+name+": "+c.clip(headers[name], shownURL))
	}
	if body = strings.TrimSpace(body); body == "" {
		return lines
	}
	shown := c.clip(body, shownBody)
	if shown != body {
		shown += fmt.Sprintf(" (%s in all: --all)", output.Size(int64(len(body))))
	}
	return append(lines, mark+shown)
}

func (c *networkCommand) messageLines(e *traffic.Exchange) (lines []string) {
	shown := e.Messages
	if !c.All {
		shown = shown[max(0, len(shown)-shownMessages):]
	}
	if earlier := e.MessagesDropped + len(e.Messages) - len(shown); earlier > 0 {
		lines = append(lines, "  "+verb.Counted(earlier, "earlier message")+" left out")
	}
	if e.MessagesMissing != "" {
		lines = append(lines, "  (messages are missing: "+e.MessagesMissing+")")
	}
	for _, message := range shown {
		mark, text := "  < ", c.clip(message.Data, shownMessage)
		if message.Sent {
			mark = "  > "
		}
		if message.Event != "" {
			mark += c.clip(message.Event, shownMessage) + ": "
		}
		if message.Binary {
			text = "(" + output.Size(int64(message.Size)) + ", not text)"
		}
		lines = append(lines, mark+text)
	}
	return lines
}

func (c *networkCommand) clip(text string, limit int) string {
	if c.All {
		return text
	}
	return quote.Clip(text, limit)
}

// headerObject has headers as JSON shows them: a lower-case name, and its values joined.
func headerObject(header http.Header) map[string]string {
	object := map[string]string{}
	for name, values := range header {
		if !strings.HasPrefix(name, ":") {
			object[strings.ToLower(name)] = strings.Join(values, ", ")
		}
	}
	return object
}
