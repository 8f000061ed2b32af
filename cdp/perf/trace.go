// Package perf records what a tab spends its time on: a trace for DevTools, and a profile of its scripts.
package perf

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/credential"
	"tabwire/internal/fault"
	"tabwire/internal/secret"
)

// The browser's buffer ends well before a trace reaches this size.
const maxTraceBytes = 1 << 30

// categories are those of the Performance panel, less its screenshots, in which no secret could be masked.
const categories = "devtools.timeline disabled-by-default-devtools.timeline disabled-by-default-devtools.timeline.frame " +
	"disabled-by-default-devtools.timeline.stack v8.execute disabled-by-default-v8.cpu_profiler blink.console blink.user_timing loading latencyInfo"

// Trace is one that is being recorded. It ends with its connection.
type Trace struct{ session *cdp.Session }

// StartTrace starts to record a tab.
func StartTrace(ctx context.Context, session *cdp.Session) (Trace, error) {
	err := session.Do(ctx, "Tracing.start", cdp.Params{
		"transferMode": "ReturnAsStream",
		"traceConfig":  cdp.Params{"includedCategories": strings.Fields(categories), "excludedCategories": []string{"*"}, "recordMode": "recordUntilFull"},
	})
	if cdp.Refused(err, "already") {
		err = fault.New("tab_busy", "the browser is recording another trace").WithHint("try again when that has ended")
	}
	return Trace{session}, err
}

// Stop returns the trace as JSON, with the credentials in URLs, headers and messages masked, and says whether it was cut short.
func (t Trace) Stop(ctx context.Context) (trace []byte, cut bool, err error) {
	complete := make(chan cdp.Event, 1)
	var once sync.Once
	defer t.session.Listen(func(event cdp.Event) {
		if event.Method == "Tracing.tracingComplete" && event.SessionID == t.session.ID() {
			once.Do(func() { complete <- event })
		}
	})()
	if err := t.session.Do(ctx, "Tracing.end", nil); err != nil {
		return nil, false, err
	}
	select {
	case <-ctx.Done():
		return nil, false, fault.New("timeout", "the browser did not hand over the trace in time").WithHint("allow more time with --timeout")
	case event := <-complete:
		stream := t.session.Stream(ctx, event.Params.Get("stream").Str)
		defer stream.Close()
		trace, err = io.ReadAll(io.LimitReader(stream, maxTraceBytes))
		return maskTrace(trace), event.Params.Get("dataLossOccurred").Bool(), err
	}
}

func maskTrace(trace []byte) []byte {
	const text = `"(?:[^"\\]|\\.)*"`
	header := regexp.MustCompile(`\{"name":` + text + `,"value":` + text + `\}`)
	trace = header.ReplaceAllFunc(trace, func(found []byte) []byte {
		var pair struct {
			Name  string `json:"name"`
			Value string `json:"value"`
		}
		if json.Unmarshal(found, &pair) != nil {
			return found
		}
		pair.Value = secret.MaskHeader(pair.Name, pair.Value)
		return encoded(pair)
	})
	trace = regexp.MustCompile(`"(?:content|message)":`+text).ReplaceAllFunc(trace, func(found []byte) []byte {
		key, value, _ := bytes.Cut(found, []byte(":"))
		return slices.Concat(key, []byte(":"), encoded(credential.MaskMessage(gjson.ParseBytes(value).Str)))
	})
	masked := map[string][]byte{}
	for _, scheme := range []string{"http", "ws"} {
		trace = regexp.MustCompile(`:"`+scheme+`s?://(?:[^"\\]|\\.)*"`).ReplaceAllFunc(trace, func(found []byte) []byte {
			var address string
			if masked[string(found)] == nil && json.Unmarshal(found[1:], &address) == nil {
				masked[string(found)] = append([]byte(":"), encoded(secret.MaskURL(address))...)
			}
			if known := masked[string(found)]; known != nil {
				return known
			}
			return found
		})
	}
	return trace
}

func encoded(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
