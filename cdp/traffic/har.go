package traffic

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

type object = map[string]any

// HAR writes exchanges as an HTTP Archive 1.2. Cookies are in the headers only.
func HAR(exchanges []*Exchange, version string) ([]byte, error) {
	exchanges = slices.DeleteFunc(slices.Clone(exchanges), func(e *Exchange) bool { return e.Earlier })
	entries := make([]object, len(exchanges))
	for i, e := range exchanges {
		entries[i] = object{
			"startedDateTime": e.started.UTC().Format(time.RFC3339Nano), "time": milliseconds(e.total),
			"request": harRequest(e), "response": harResponse(e), "cache": object{}, "_resourceType": e.Type,
			"timings": object{"send": 0, "wait": milliseconds(e.wait), "receive": milliseconds(e.total - e.wait)},
		}
	}
	var archive bytes.Buffer
	encoder := json.NewEncoder(&archive)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(object{"log": object{"version": "1.2", "creator": object{"name": "tabwire", "version": version}, "entries": entries}})
	return archive.Bytes(), err
}

func harRequest(e *Exchange) object {
	var query url.Values
	if parsed, err := url.Parse(e.URL); err == nil {
		query = parsed.Query()
	}
	request := harMessage(e, e.RequestHeader)
	maps.Copy(request, object{"method": e.Method, "url": e.URL, "queryString": pairs(query)})
	if e.RequestBody != "" {
		request["postData"] = object{"mimeType": e.RequestHeader.Get("Content-Type"), "text": e.RequestBody}
	}
	return request
}

func harResponse(e *Exchange) object {
	content := object{"size": len(e.ResponseBody), "mimeType": cmp.Or(e.MIME, "x-unknown"), "text": e.ResponseBody}
	if e.Binary {
		content["encoding"], content["size"] = "base64", base64.RawStdEncoding.DecodedLen(len(strings.TrimRight(e.ResponseBody, "=")))
	}
	if e.BodyMissing != "" {
		content["comment"] = "left out: " + e.BodyMissing
	}
	response := harMessage(e, e.ResponseHeader)
	maps.Copy(response, object{
		"status": e.Status, "statusText": e.statusText, "content": content, "redirectURL": e.ResponseHeader.Get("Location"), "_transferSize": e.Size,
	})
	if e.Error != "" {
		response["_error"] = e.Error
	}
	return response
}

func harMessage(e *Exchange, header http.Header) object {
	const unknown = -1
	return object{"httpVersion": e.protocol, "headers": pairs(header), "cookies": []object{}, "headersSize": unknown, "bodySize": unknown}
}

func pairs(values map[string][]string) []object {
	list := []object{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			list = append(list, object{"name": name, "value": value})
		}
	}
	return list
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e3 }
