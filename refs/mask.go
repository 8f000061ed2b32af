package refs

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/refs/script"
)

const (
	drawnTextsOp script.Op[script.None, drawnTexts]  = "picture.drawnTexts"
	maskOp       script.Op[maskArgs, script.None]    = "picture.mask"
	unmaskOp     script.Op[script.None, script.None] = "picture.unmask"
)

const drawingTries = 3

type drawnTexts struct {
	Texts  []string `json:"texts"`
	Frames []string `json:"frames"`
}

type maskArgs struct {
	Secret []int `json:"secret"` // indexes of the drawn texts
}

// DrawMasked keeps secrets out of the picture or PDF that draw makes. It draws secret fields and the texts that hold one
// as dots, and takes away the links and the title that do. If a secret came unmasked into the page meanwhile, it has draw
// make another. The texts come here to be judged, so that no frame is told a secret.
func (p *Page) DrawMasked(ctx context.Context, holdsSecret func(text string) bool, draw func() error) error {
	masked := map[*Frame]bool{}
	defer func() {
		ctx, cancel := waits.WithGrace(ctx)
		defer cancel()
		for frame := range masked {
			_ = unmaskOp.Do(ctx, frame, nil) // A frame that has gone needs nothing.
		}
	}()
	if _, err := p.maskSecrets(ctx, holdsSecret, masked); err != nil {
		return err
	}
	for range drawingTries {
		if err := draw(); err != nil {
			return err
		}
		if appeared, err := p.maskSecrets(ctx, holdsSecret, masked); err != nil || !appeared {
			return err
		}
	}
	return fault.New("secret", "the page keeps redrawing a secret, which a picture would show").WithHint("go to a page or a state that does not show it")
}

func (p *Page) maskSecrets(ctx context.Context, holdsSecret func(text string) bool, masked map[*Frame]bool) (found bool, err error) {
	err = p.main.Descend(ctx, func(frame *Frame) ([]string, error) {
		drawn, err := drawnTextsOp.Query(ctx, frame, nil)
		if err != nil {
			return nil, err
		}
		secret := []int{}
		for i, text := range drawn.Texts {
			if holdsSecret(text) {
				secret, found = append(secret, i), true
			}
		}
		masked[frame] = true
		return drawn.Frames, maskOp.Do(ctx, frame, maskArgs{secret})
	})
	return found, err
}
