package grid

// fit is how a window lies to the last row or column that was read. Each window must hold that one and the next, so
// that none can be passed over.
type fit int

const (
	fits    fit = iota
	tooNear     // it has nothing after that one
	tooFar      // it no longer has that one
	atEnd       // it has nothing after that one, and no scrolling would bring any
)

// stride learns how far a list can be scrolled in one step. Most draw well beyond what is in sight.
type stride struct {
	lead   float64 // how far past the last track a window can start
	capped bool    // a longer one went too far
}

// advance tries offsets beyond from until one fits. slack is how much the window had to spare before the last track.
// It returns tooNear or tooFar if no offset does.
func (s *stride) advance(from float64, last Track, within Range, try func(offset float64) (result fit, slack float64, err error)) (fit, error) {
	near, far := from, -1.0
	offset := min(max(last.Position+s.lead, from+min(last.Size, within.Size)), within.Max)
	for {
		result, slack, err := try(offset)
		switch {
		case err != nil, result == atEnd:
			return result, err
		case result == fits && far >= 0:
			s.lead, s.capped = min(s.lead, offset-last.Position), true
			return fits, nil
		case result == fits:
			if !s.capped && offset < within.Max {
				s.lead += max(slack-1, 0)
			}
			return fits, nil
		case result == tooFar:
			far = offset
		default:
			near = offset
		}
		if offset = (near + far) / 2; far < 0 {
			offset = min(near+within.Size/2, within.Max)
		}
		if offset-near < 1 {
			return result, nil
		}
	}
}
