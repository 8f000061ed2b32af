package forms

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
)

// fillStepper moves an ARIA slider or spinbutton by its arrow keys.
func (f *field) fillStepper(ctx context.Context, value string) (Done, error) {
	first, err := f.read(ctx)
	if err != nil {
		return Done{}, err
	}
	low, high := *cmp.Or(first.Min, new(math.Inf(-1))), *cmp.Or(first.Max, new(math.Inf(1)))
	wanted, err := strconv.ParseFloat(value, 64)
	if err != nil || !(wanted >= low && wanted <= high) {
		return Done{}, f.badValue("cannot hold "+f.shown(value), fmt.Sprintf("give a number from %g to %g", low, high))
	}
	if _, err := f.begin(ctx, ""); err != nil {
		return Done{}, err
	}
	now, err := f.stepTo(ctx, first, wanted)
	switch {
	case err != nil, now.Value != "" && near(now.number(), wanted):
		return f.done(), err
	case now.Value == "":
		return Done{}, f.unconfirmed("it does not state its value")
	case f.isGone():
		return Done{}, f.rejected(now.Value)
	}
	back, err := f.stepTo(ctx, now, first.number())
	return Done{}, f.rejectedAndUndone(now.Value, err == nil && back.Value == first.Value)
}

// stepTo learns the size and direction of a step from one key, and then sends as many as it takes.
func (f *field) stepTo(ctx context.Context, from reading, wanted float64) (reading, error) {
	const mostSteps = 5000
	if from.Value != "" && near(from.number(), wanted) {
		return from, nil
	}
	towards, away := "ArrowRight", "ArrowLeft"
	if from.Vertical {
		towards, away = "ArrowUp", "ArrowDown"
	}
	if wanted < from.number() {
		towards, away = away, towards
	}
	if err := f.press(ctx, towards); err != nil {
		return from, err
	}
	now, err := f.readBack(ctx)
	steps := math.Round((wanted - now.number()) / (now.number() - from.number()))
	if err != nil || f.isGone() || !(math.Abs(steps) <= mostSteps) {
		return now, err
	}
	if steps < 0 {
		towards = away
	}
	for range int(math.Abs(steps)) {
		if err := f.press(ctx, towards); err != nil {
			return now, err
		}
		f.pace(ctx)
	}
	return f.readBack(ctx)
}

func (r reading) number() float64 {
	number, _ := strconv.ParseFloat(r.Value, 64)
	return number
}

func near(one, other float64) bool { return math.Abs(one-other) < 1e-9 }
