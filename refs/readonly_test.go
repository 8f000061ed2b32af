package refs

import (
	"encoding/json"
	"testing"
)

func TestAReadOnlyShareRunsNoOpThatBeginsAnEdit(t *testing.T) {
	for request, allowed := range map[string]bool{
		`{"op": "core.find", "args": {"then": {"op": "query.state"}}}`:                            true,
		`{"op": "core.find", "args": {"then": {"op": "forms.field", "args": {"fillLength": 2}}}}`: false,
		`{"op": "core.facts", "first": [{"op": "forms.beginEdit", "ref": 1}]}`:                    false,
	} {
		var parsed any
		if err := json.Unmarshal([]byte(request), &parsed); err != nil || onlyReads(parsed) != allowed {
			t.Errorf("%s: allowed should be %v (%v)", request, allowed, err)
		}
	}
}
