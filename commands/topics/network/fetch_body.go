package network

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"tabwire/cdp/request"
	"tabwire/commands/output"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

const byteOrderMark = "\ufeff"

// fetchData has the body as JSON or text, or else in base64.
type fetchData struct {
	URL        string            `json:"url"`
	Status     int               `json:"status"`
	Headers    map[string]string `json:"headers"`
	Size       int               `json:"size"`
	Body       any               `json:"body,omitzero"`
	BodyBase64 []byte            `json:"body_base64,omitzero"`
}

// fetched has the body alone as its text. Where that would be taken for the body and is not, it fails.
func fetched(env *verb.Env, response *request.Response, body []byte) (verb.Result, error) {
	data := &fetchData{URL: secret.MaskURL(response.URL), Status: response.Status, Headers: maskedHeaders(response), Size: len(body)}
	result := verb.Result{Data: data}
	contentType := response.Header.Get("Content-Type")
	text, isText := request.Text(body, contentType)
	damaged := !utf8.Valid(body) && strings.Contains(text, string(utf8.RuneError))
	if !isText || (damaged && output.Piped(env)) {
		said := fmt.Sprintf("status %d: %d bytes of %s, which are not text in a known encoding",
			response.Status, len(body), quote.Line(cmp.Or(contentType, "no stated type")))
		data.BodyBase64 = body
		if output.Piped(env) || (env.Step != nil && env.Step.WantsValue) {
			return result, notText(response, said)
		}
		result.Text = said + "; tabwire download --url saves them"
		return result, nil
	}
	isJSON := json.Valid([]byte(text))
	if result.Value = text; isJSON && !strings.HasPrefix(contentType, "text/csv") {
		result.Value = json.RawMessage(text)
	}
	if data.Body = result.Value; isJSON {
		text = string(env.Secrets.RedactJSON([]byte(text)))
	}
	switch {
	case text == "" && output.Piped(env):
		fmt.Fprintf(env.Err, "note: status %d, no body\n", response.Status)
	case text == "":
		result.Text = fmt.Sprintf("status %d, no body", response.Status)
	case output.Piped(env) && !quote.DrivesTerminal(text):
		if result.Text, result.Verbatim = text, true; bytes.HasPrefix(body, []byte(byteOrderMark)) {
			result.Text = byteOrderMark + text
		}
	case isJSON:
		result.Text = strings.TrimSuffix(quote.JSON(text), "\n")
	default:
		result.Text = quote.Block(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"))
		if output.Piped(env) {
			return result, notText(response, fmt.Sprintf("status %d: the body holds terminal controls, which were printed escaped", response.Status))
		}
	}
	return result, nil
}

func notText(response *request.Response, message string) error {
	return fault.New("not_text", "%s", message).
		WithHint("tabwire download --url %s    # saves the bytes of a GET; fetch --json has any body", quote.Shell(secret.MaskURL(response.URL)))
}

func maskedHeaders(response *request.Response) map[string]string {
	header := response.Header.Clone()
	for name, values := range header {
		for i, value := range values {
			values[i] = secret.MaskHeader(name, value)
		}
	}
	return headerObject(header)
}
