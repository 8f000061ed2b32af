package refs

import (
	"context"

	"tabwire/refs/script"
)

const (
	drawnTextsOp script.Op[script.None, drawnTexts]  = "picture.drawnTexts"
	maskOp       script.Op[maskArgs, script.None]    = "picture.mask"
	unmaskOp     script.Op[script.None, script.None] = "picture.unmask"
)

type drawnTexts struct {
	Texts  []string `json:"texts"`
	Frames []string `json:"frames"`
}

type maskArgs struct {
	Secret []int `json:"secret"` // indexes of the drawn texts
}

// MaskedFrames is the frames in which something is masked.
type MaskedFrames []*Frame

// MaskSecrets keeps secrets out of a picture or a PDF: it draws secret fields and the texts that hold one as dots, and takes
// away the links and the title that do. The texts come here to be judged, so that no frame is told a secret.
func (p *Page) MaskSecrets(ctx context.Context, holdsSecret func(text string) bool) (masked MaskedFrames, err error) {
	err = p.main.Descend(ctx, func(frame *Frame) ([]string, error) {
		drawn, err := drawnTextsOp.Query(ctx, frame, nil)
		if err != nil {
			return nil, err
		}
		secret := []int{}
		for i, text := range drawn.Texts {
			if holdsSecret(text) {
				secret = append(secret, i)
			}
		}
		masked = append(masked, frame)
		return drawn.Frames, maskOp.Do(ctx, frame, maskArgs{secret})
	})
	return masked, err
}

// Unmask puts the page back as it was. A frame that has gone needs nothing.
func (m MaskedFrames) Unmask(ctx context.Context) {
	for _, frame := range m {
		_ = unmaskOp.Do(ctx, frame, nil)
	}
}
