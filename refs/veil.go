package refs

import "context"

// Veiled is the frames in which something is veiled.
type Veiled []*Frame

// Veil keeps secrets out of a picture or a PDF: it draws secret fields and the texts that hold one as dots, and takes
// away the links and the title that do. The texts come here to be judged, so that no frame is told a secret.
func (p *Page) Veil(ctx context.Context, holdsSecret func(text string) bool) (veiled Veiled, err error) {
	err = p.main.Descend(ctx, func(frame *Frame) ([]string, error) {
		var drawn struct {
			Texts  []string `json:"texts"`
			Frames []string `json:"frames"`
		}
		if err := frame.Wait(ctx, "drawnTexts", nil, &drawn); err != nil {
			return nil, err
		}
		secret := []int{}
		for i, text := range drawn.Texts {
			if holdsSecret(text) {
				secret = append(secret, i)
			}
		}
		veiled = append(veiled, frame)
		return drawn.Frames, frame.Wait(ctx, "veil", Args{"secret": secret}, nil)
	})
	return veiled, err
}

// Lift puts the page back as it was. A frame that has gone needs nothing.
func (v Veiled) Lift(ctx context.Context) {
	for _, frame := range v {
		_ = frame.Wait(ctx, "unveil", nil, nil)
	}
}
