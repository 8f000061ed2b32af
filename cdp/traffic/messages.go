package traffic

import (
	"context"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/credential"
	"tabwire/internal/quote"
)

// The bounds on the messages of one exchange.
const (
	maxMessages    = 1000
	longestMessage = 64 << 10
)

const eventStreamType = "text/event-stream"

// Message is one of a WebSocket or an event stream.
type Message struct {
	Sent bool `json:"sent"`
	// Event is the name that an event stream gave it, if any.
	Event string `json:"event,omitempty"`
	// Data is empty for a Binary one, in which no credential could be masked.
	Data   string `json:"data"`
	Binary bool   `json:"binary,omitempty"`
	Size   int    `json:"size"`
}

func (m Message) place() credential.Place {
	if m.Sent {
		return credential.InParameter
	}
	return credential.InData
}

// eventStream is a body that is read as it comes.
type eventStream struct {
	start *cdp.Pending // its answer has what came before the call
	whole *cdp.Pending // for one that had ended before the call
	rest  []byte
}

// joinEarlier adds a socket or a stream whose start was not seen, at its first sign of life.
func (r *Recorder) joinEarlier(requests *chain, id, method string) {
	known := Exchange{Method: http.MethodGet}
	if i := slices.IndexFunc(r.options.Earlier, func(e Entry) bool { return e.ID == id }); i >= 0 {
		known = r.options.Earlier[i].Exchange
	}
	switch {
	case method == "Network.webSocketFrameSent" || method == "Network.webSocketFrameReceived":
		known.Type = "websocket"
	case method == "Network.eventSourceMessageReceived":
		known.Type = "eventsource"
	case method == "Network.dataReceived" && known.MIME == eventStreamType && known.Type != "eventsource":
		known.MessagesMissing = "a fetch shows them only if it starts during the recording"
	default:
		return
	}
	known.Earlier, known.Pending, known.Duration, known.Size = true, false, 0, 0
	r.add(requests, &hop{id: id, Exchange: known})
}

// noteMessage takes an event of a hop that is kept. The caller holds mu.
func (r *Recorder) noteMessage(h *hop, method string, params gjson.Result) {
	switch method {
	case "Network.webSocketFrameSent", "Network.webSocketFrameReceived":
		const textFrame = 1
		message := Message{Sent: method == "Network.webSocketFrameSent", Data: params.Get("response.payloadData").Str}
		if message.Size = len(message.Data); params.Get("response.opcode").Int() != textFrame {
			message.Binary, message.Size, message.Data = true, len(decoded(message.Data)), ""
		}
		h.addMessage(message)
	case "Network.eventSourceMessageReceived":
		h.addMessage(streamMessage(params.Get("eventName").Str, params.Get("data").Str))
	case "Network.responseReceived":
		if h.MIME == eventStreamType && h.Type != "eventsource" {
			h.stream = &eventStream{start: h.session.Send("Network.streamResourceContent", cdp.Params{"requestId": h.id})}
		}
	case "Network.dataReceived":
		if h.stream != nil && len(h.stream.rest) < maxBodyBytes {
			h.stream.rest = append(h.stream.rest, decoded(params.Get("data").Str)...)
		}
	case "Network.loadingFinished":
		if h.stream != nil && (!h.stream.start.Answered() || refused(h.stream.start)) {
			h.stream.whole = h.session.Send("Network.getResponseBody", cdp.Params{"requestId": h.id})
		}
	}
}

func (e *Exchange) addMessage(message Message) {
	message.Data = strings.Clone(quote.Clip(message.Data, longestMessage))
	if e.Messages = append(e.Messages, message); len(e.Messages) > maxMessages {
		e.Messages, e.MessagesDropped = e.Messages[1:], e.MessagesDropped+1
	}
}

func (h *hop) collectStream(ctx context.Context) {
	start, err := h.stream.start.Wait(ctx)
	text := string(decoded(start.Get("bufferedData").Str)) + string(h.stream.rest)
	if err != nil && h.stream.whole != nil {
		var whole gjson.Result
		whole, err = h.stream.whole.Wait(ctx)
		if text = whole.Get("body").Str; whole.Get("base64Encoded").Bool() {
			text = string(decoded(text))
		}
	}
	switch {
	case err != nil:
		h.MessagesMissing = "the browser did not keep them"
	case len(h.stream.rest) >= maxBodyBytes:
		h.MessagesMissing = "later ones are past the limit on a body"
	case int64(len(text)) < h.decoded:
		h.MessagesMissing = "the first ones came too soon; listen without --body and --har"
	}
	for _, message := range parseEventStream(text) {
		h.addMessage(message)
	}
}

// parseEventStream gives the events that are complete.
func parseEventStream(text string) (messages []Message) {
	var event string
	var data []string
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))) {
		field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		switch value = strings.TrimPrefix(value, " "); {
		case line == "\n":
			if data != nil {
				messages = append(messages, streamMessage(event, strings.Join(data, "\n")))
			}
			event, data = "", nil
		case field == "event":
			event = value
		case field == "data":
			data = append(data, value)
		}
	}
	return messages
}

func streamMessage(event, data string) Message {
	const unnamed = "message"
	if event == unnamed {
		event = ""
	}
	return Message{Event: event, Data: data, Size: len(data)}
}

func decoded(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}
