// Package interstitial notices a page that stands in place of the one asked for: a login, a bot challenge, a refusal or
// nothing at all. It only tells; getting past one is for a person.
package interstitial

import (
	"context"
	"fmt"
	"net/http"

	"tabwire/internal/login"
	"tabwire/refs"
	"tabwire/refs/script"
)

const (
	glanceOp script.Op[script.None, glance]    = "interstitial.glance"
	sightOp  script.Op[sightArgs, login.Sight] = "login.sight"
)

type sightArgs struct {
	Refs bool `json:"refs"`
}

// Kind is what stands in the way. The zero value is an ordinary page.
type Kind struct {
	Login     bool
	Challenge bool
	Blocked   bool // refused, or empty
	Reason    string
}

// Found reports whether anything stands in the way.
func (k Kind) Found() bool { return k != Kind{} }

// Detect looks at the page, in one call for most. status is its HTTP status, or 0 if that is not known.
func Detect(ctx context.Context, page *refs.Page, status int) (kind Kind, err error) {
	err = page.Main().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		if kind.Found() {
			return nil, nil
		}
		if quick, err := glanceOp.Query(ctx, frame, nil); err != nil || !quick.mayBeWall() {
			return nil, err
		}
		seen, err := sightOp.Query(ctx, frame, sightArgs{})
		if kind = judge(seen, status, frame == page.Main()); err != nil || !isMostlyFrames(seen) {
			return nil, err
		}
		return seen.Frames, nil
	})
	switch {
	case kind.Found():
	case status == http.StatusUnauthorized:
		kind = Kind{Login: true, Reason: "the server asks for credentials"}
	case status == http.StatusForbidden || status == http.StatusTooManyRequests || status == http.StatusUnavailableForLegalReasons:
		kind = Kind{Blocked: true, Reason: fmt.Sprintf("the server refuses with status %d", status)}
	}
	return kind, err
}
