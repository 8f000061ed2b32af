package vars

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// Decode reads JSON as a value: nil, bool, json.Number, string, []any or map[string]any.
// Numbers keep their spelling, so that a long id is never rounded.
func Decode(document []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// Text spells a value out: a string as it is, and anything else as JSON.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return JSON(value)
}

// JSON encodes a value on one line.
func JSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Every value came from JSON or has its types.
	return strings.TrimSuffix(out.String(), "\n")
}

// IsNumber reports whether text is a number as JSON spells one.
func IsNumber(text string) bool {
	return text != "" && strings.Trim(text, "0123456789+-.eE") == "" && json.Valid([]byte(text))
}

// IsExactNumber reports whether JavaScript would hold text as a number and spell it the same again.
func IsExactNumber(text string) bool {
	number, err := strconv.ParseFloat(text, 64)
	return err == nil && IsNumber(text) && strconv.FormatFloat(number, 'f', -1, 64) == text
}

// Truthy judges a value as a condition. Words count, since --var and CSV can give nothing but text.
// Every word that clears a checkbox in a form is false.
func Truthy(value any) bool {
	text := strings.ToLower(strings.TrimSpace(Text(value)))
	switch text {
	case "", "false", "no", "n", "off", "unchecked", "null", "[]", "{}":
		return false
	}
	// 0.00 and 0,00 are amounts, but 0000 is a code.
	whole, fraction, _ := strings.Cut(strings.Replace(strings.TrimPrefix(text, "-"), ",", ".", 1), ".")
	return whole != "0" || strings.Trim(fraction, "0") != ""
}
