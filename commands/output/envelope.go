package output

import (
	"bytes"
	"encoding/json"

	"github.com/tidwall/gjson"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

// Envelope is a command's one line of JSON.
type Envelope struct {
	OK    bool         `json:"ok"`
	Error *fault.Error `json:"error,omitempty"`
	Data  Merged       `json:"data,omitzero"`
}

// EnvelopeOf gives a success its data even where there is none.
func EnvelopeOf(result verb.Result, err error) Envelope {
	envelope := Envelope{OK: err == nil}
	if err != nil {
		envelope.Error = fault.From(err)
	}
	if err == nil || result.HasData() {
		envelope.Data = Merged{result.Data, result.Report}
	}
	return envelope
}

// Merged is one JSON object with the keys of several, in alphabetical order. Of two with the same key, the later wins.
type Merged []any

func (m Merged) MarshalJSON() ([]byte, error) {
	members := map[string]json.RawMessage{}
	for _, part := range m {
		object, err := encode(part)
		if err != nil {
			return nil, err
		}
		if parsed := gjson.ParseBytes(object); parsed.IsObject() {
			for key, value := range parsed.ForEach {
				members[key.Str] = json.RawMessage(value.Raw)
			}
		}
	}
	return encode(members)
}

// encode writes one line of JSON, and leaves < and > as they are.
func encode(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}
