package traffic

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"tabwire/cdp"
)

// A document stops adding to its record at this many, unless it asks for more room.
const recordHolds = 250

//go:embed js/page/loaded.js
var loadedScript string

// Loaded lists what a frame's document has loaded so far, and says whether later loads are missing.
func Loaded(ctx context.Context, session *cdp.Session, frameID string) (exchanges []*Exchange, full bool, err error) {
	record, err := session.NewObject(ctx, frameID, loadedScript)
	if err != nil {
		return nil, false, err
	}
	defer record.Release()
	list, err := record.Call(ctx, "list")
	if err == nil {
		err = json.Unmarshal([]byte(list.Raw), &exchanges)
	}
	full = len(exchanges) == 1+recordHolds
	return slices.DeleteFunc(exchanges, func(e *Exchange) bool { return !strings.HasPrefix(e.URL, "http") }), full, err
}
