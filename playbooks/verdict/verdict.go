// Package verdict remembers how a playbook's checks ended, and promotes a playbook that keeps passing.
package verdict

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

const recordVersion = 1

// Verdict is how a check ended.
type Verdict string

// The verdicts.
const (
	Clean   Verdict = "clean"
	Drifted Verdict = "drift"
	Failed  Verdict = "failed"
)

// Of gives a run its verdict.
func Of(drifted bool, err error) Verdict {
	switch {
	case err != nil:
		return Failed
	case drifted:
		return Drifted
	}
	return Clean
}

// LastCheck is the last check of a playbook's present content. It is zero if there was none.
type LastCheck struct {
	Verdict Verdict   `json:"verdict"`
	Checked time.Time `json:"checked"`
	// CleanInARow counts the clean checks up to and including the last.
	CleanInARow int `json:"clean_in_a_row"`
}

type record struct {
	LastCheck

	Version int    `json:"version"`
	Digest  string `json:"digest"`
}

func pathOf(dir home.Dir, book *playbooks.Playbook) string {
	identity := sha256.Sum256([]byte(book.Identity()))
	return dir.Path("checks", fmt.Sprintf("%x.json", identity[:16]))
}

// Read returns a playbook's last check. Editing it, or anything that it invokes, starts that again.
func Read(dir home.Dir, book *playbooks.Playbook) (LastCheck, error) {
	var stored record
	path := pathOf(dir, book)
	content, _ := home.Read(path) // A record that is missing or damaged vouches for nothing.
	damaged := json.Unmarshal(content, &stored) != nil
	if stored.Version > recordVersion {
		return LastCheck{}, fault.Newer(path)
	}
	if damaged || stored.Digest != book.Digest {
		return LastCheck{}, nil
	}
	return stored.LastCheck, nil
}

// Record saves a check, and returns it with its count.
func Record(ctx context.Context, dir home.Dir, book *playbooks.Playbook, verdict Verdict) (LastCheck, error) {
	path := pathOf(dir, book)
	unlock, err := home.Lock(ctx, path+".lock")
	if err != nil {
		return LastCheck{}, err
	}
	defer unlock()
	before, err := Read(dir, book)
	if err != nil {
		return LastCheck{}, err
	}
	now := LastCheck{Verdict: verdict, Checked: time.Now().UTC().Truncate(time.Second)}
	if verdict == Clean {
		now.CleanInARow = before.CleanInARow + 1
	}
	return now, home.Write(path, []byte(vars.JSON(record{LastCheck: now, Version: recordVersion, Digest: book.Digest})))
}
