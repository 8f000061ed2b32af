package reading

import (
	"strings"
	"testing"
)

func TestSearchingForBlanksGivesTheStartOfALongBlock(t *testing.T) {
	passages, _ := Passages([]Block{{Spans: []Span{{Text: strings.Repeat("a", 2*longBlock)}}}}, " ")
	if want := strings.Repeat("a", sequelLength) + " …"; len(passages) != 1 || passages[0].Plain() != want {
		t.Errorf("got %+v", passages)
	}
}
