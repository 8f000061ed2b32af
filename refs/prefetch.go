package refs

import (
	"encoding/json"
	"errors"
	"slices"

	"tabwire/refs/script"
)

// A reading of the page is ordinary code that calls ops, one round trip each. To spare those, it is run twice. The
// rehearsal only lists its calls, which then go along with a call that is made anyway. The real run gets their outcomes.

// errRehearsed is what each op fails with in a rehearsal.
var errRehearsed = errors.New("the call was only listed")

// Prefetched holds the outcomes of calls into the top document, by their requests.
type Prefetched map[string]*outcome

// rehearse lists the calls that read makes into the top document, as far as it goes on when they fail.
func (p *Page) rehearse(read func()) []script.Request {
	if read == nil {
		return nil
	}
	var requests []script.Request
	p.rehearsal = &requests
	defer func() { p.rehearsal = nil }()
	read()
	return requests
}

func prefetched(requests []script.Request, outcomes []*outcome) Prefetched {
	known := Prefetched{}
	for i, each := range outcomes {
		if each != nil {
			known[keyOf(requests[i])] = each
		}
	}
	return known
}

func keyOf(request script.Request) string {
	key, _ := json.Marshal(request) // It is marshalled again to be sent, which reports any failure.
	return string(key)
}

// Use has the page answer from outcomes that were prefetched, each once, until done is called. The matches of a
// prefetched search can be counted but not described, as the page keeps only those of its latest.
func (p *Page) Use(outcomes Prefetched) (done func()) {
	p.prefetched = outcomes
	return func() { p.prefetched = nil }
}

// answerUnsent deals with a call that need not go to the page.
func (f *Frame) answerUnsent(request script.Request, result any) (answered bool, err error) {
	p := f.page
	if p.rehearsal != nil {
		if f == p.main {
			*p.rehearsal = append(*p.rehearsal, request)
		}
		return true, errRehearsed
	}
	if len(p.prefetched) == 0 || f != p.main {
		return false, nil
	}
	key := keyOf(request)
	known := p.prefetched[key]
	if known == nil {
		return false, nil
	}
	delete(p.prefetched, key)
	return true, known.decode(result)
}

// takeFirstReading returns the action's Before, once, unless it is too late for that.
func (p *Page) takeFirstReading() (read func()) {
	a := p.action
	if a == nil {
		return nil
	}
	if read, a.Before = a.Before, nil; p.inputs() != a.inputs {
		return nil
	}
	return read
}

// readOutsideAction keeps a reading's calls from counting as the action's.
func (p *Page) readOutsideAction(read func(), outcomes Prefetched) {
	current := p.action
	p.action = nil
	defer func() { p.action = current }()
	defer p.Use(outcomes)()
	read()
}

// bundlesOf lists the bundles that requests are known to need.
func bundlesOf(requests ...script.Request) (bundles []string) {
	for _, request := range requests {
		bundles = append(bundles, request.Bundle())
		if args, nests := request.Args.(interface{ requests() []script.Request }); nests {
			bundles = append(bundles, bundlesOf(args.requests()...)...)
		}
	}
	slices.Sort(bundles)
	return slices.Compact(bundles)
}
