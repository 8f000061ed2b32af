package traffic

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"tabwire/cdp"
	"tabwire/internal/quote"
)

// A document stops adding to its record at this many, unless it asks for more room.
const recordHolds = 250

//go:embed js/page/loaded.js
var loadedScript string

// Loaded lists what a frame's document has loaded so far by Resource Timing, and says whether later loads are missing.
func Loaded(ctx context.Context, session *cdp.Session, frameID string) (entries []Entry, full bool, err error) {
	record, err := session.NewObject(ctx, frameID, loadedScript)
	if err != nil {
		return nil, false, err
	}
	defer record.Release()
	list, err := record.Call(ctx, "list")
	if err == nil {
		err = json.Unmarshal([]byte(list.Raw), &entries)
	}
	full = len(entries) == 1+recordHolds
	return slices.DeleteFunc(entries, func(e Entry) bool { return !strings.HasPrefix(e.URL, "http") }), full, err
}

// Merge lists each request of a History and of Resource Timing once, in the order of their starts.
func Merge(stored, loaded []Entry) []*Exchange {
	all := slices.Clone(stored)
	for i, j := range twins(stored, loaded) {
		timed := loaded[i]
		if j < 0 {
			all = append(all, timed)
			continue
		}
		if all[j].MIME = cmp.Or(all[j].MIME, timed.MIME); all[j].Pending {
			// It ended after the action did.
			all[j].Pending, all[j].Duration, all[j].Size, all[j].Status = false, timed.Duration, timed.Size, cmp.Or(all[j].Status, timed.Status)
		}
	}
	slices.SortStableFunc(all, func(a, b Entry) int { return cmp.Compare(a.At, b.At) })
	exchanges := make([]*Exchange, len(all))
	for i := range all {
		exchanges[i] = &all[i].Exchange
	}
	return exchanges
}

// twins gives, for each loaded entry, the index of the stored one that is the same request, or -1. Of the requests to
// one URL, those that started closest together are paired first.
func twins(stored, loaded []Entry) []int {
	const sameStart = 1000 // milliseconds
	type pair struct {
		loaded, stored int
		gap            float64
	}
	byURL := map[string][]int{}
	for j, entry := range stored {
		byURL[entry.URL] = append(byURL[entry.URL], j)
	}
	var pairs []pair
	for i, entry := range loaded {
		address, _, _ := strings.Cut(entry.URL, "#")
		for _, j := range byURL[quote.Clip(address, longestURL)] {
			// A document's own entry starts with its navigation, before any redirect.
			if gap := math.Abs(entry.At - stored[j].At); gap < sameStart || entry.Type == "document" {
				pairs = append(pairs, pair{i, j, gap})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.gap, b.gap) })
	found, taken := slices.Repeat([]int{-1}, len(loaded)), map[int]bool{}
	for _, each := range pairs {
		if found[each.loaded] < 0 && !taken[each.stored] {
			found[each.loaded], taken[each.stored] = each.stored, true
		}
	}
	return found
}
