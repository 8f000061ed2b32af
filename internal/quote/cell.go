package quote

import "strings"

// Cell puts an apostrophe before what would start a formula in a spreadsheet. Where semicolons or tabs part the cells,
// one can start after those too. A signed number stays a number.
func Cell(value string) string {
	var out strings.Builder
	for value != "" {
		end := strings.IndexAny(value, ";\t\r\n") + 1
		if end == 0 {
			end = len(value)
		}
		part := strings.TrimLeft(value[:end], ` "`)
		signed := strings.IndexAny(part, "+-") == 0 && strings.Trim(part[1:], "0123456789.,% ;") != ""
		if signed || strings.IndexAny(part, "=@＝＋－＠") == 0 {
			out.WriteByte('\'')
		}
		out.WriteString(value[:end])
		value = value[end:]
	}
	return out.String()
}
