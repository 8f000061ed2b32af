package vars

import (
	"encoding/json"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

// The limits on one value, with every part that it shares written out.
const (
	maxValueBytes = 64 * textfile.Megabyte
	maxValueDepth = 1000
	// itemBytes is what each item of a list or mapping counts for, besides its text.
	itemBytes = 8
)

// AddSize adds about the length of a value as JSON to that of the other parts of one value. It fails over the limits,
// and looks no further than those.
func AddSize(total int, value any) (int, error) {
	if !measure(&total, value, 0) {
		return 0, fault.New("over_limit", "a value would be over the limit of %d MB, or of %d levels of nesting", maxValueBytes/textfile.Megabyte, maxValueDepth).
			WithHint("check for a variable that a loop builds from itself; tabwire download saves large files")
	}
	return total, nil
}

func measure(total *int, value any, depth int) (fits bool) {
	switch value := value.(type) {
	case string:
		*total += len(value)
	case json.Number:
		*total += len(value)
	case []any:
		for _, item := range value {
			if *total += itemBytes; depth == maxValueDepth || !measure(total, item, depth+1) {
				return false
			}
		}
	case map[string]any:
		for key, item := range value {
			if *total += itemBytes + len(key); depth == maxValueDepth || !measure(total, item, depth+1) {
				return false
			}
		}
	}
	return *total <= maxValueBytes
}
