package forms

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"tabwire/refs"
)

// normalized returns a value as an input of this type would hold it, or refuses it.
func (f *field) normalized(ctx context.Context, value string) (string, error) {
	var trial struct{ Value, Min, Max, Step string }
	if err := f.Call(ctx, "tryValue", refs.Args{"value": value}, &trial); err != nil {
		return "", err
	}
	accepted := trial.Value != "" || value == ""
	format := formatOf(f.Type)
	switch f.Type {
	case "color":
		accepted = strings.EqualFold(trial.Value, value)
	case "range":
		accepted = judge(value, trial.Value) != lost
		format = fmt.Sprintf("a number from %s to %s in steps of %s", numeric(trial.Min, 0), numeric(trial.Max, 100), numeric(trial.Step, 1))
	}
	if !accepted {
		return "", f.badValue("cannot hold "+f.shown(value), "give "+format)
	}
	return trial.Value, nil
}

// numeric spells a number from an attribute, which may hold anything.
func numeric(attribute string, fallback float64) string {
	number, err := strconv.ParseFloat(attribute, 64)
	if err != nil {
		number = fallback
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func formatOf(inputType string) string {
	return map[string]string{
		"number":         "a number, as in 1234.5",
		"date":           "a day that exists, as in 2031-03-09",
		"time":           "a 24-hour time, as in 17:45",
		"datetime-local": "a day and a time, as in 2031-03-09T17:45",
		"month":          "a month, as in 2031-03",
		"week":           "a week, as in 2031-W10",
		"color":          "a colour, as in '#ff8800'",
	}[inputType]
}

func (f *field) fillPreset(ctx context.Context, value string) (Done, error) {
	normal, err := f.normalized(ctx, value)
	if err == nil {
		_, err = f.begin(ctx, "")
	}
	if err != nil {
		return Done{}, err
	}
	if err := f.Call(ctx, "setValue", refs.Args{"value": normal}, nil); err != nil && !refs.Replaced(err) {
		return Done{}, err
	}
	now, err := f.readBack(ctx)
	if err == nil && !now.Gone && now.Value != normal {
		err = f.rejected(now.Value, "")
	}
	return f.done(), refs.Final(err)
}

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
	if err != nil || now.Gone || near(now.number(), wanted) {
		return f.done(), refs.Final(err)
	}
	if back, err := f.stepTo(ctx, now, first.number()); err == nil && back.Value == first.Value {
		return Done{}, f.rejected(now.Value, "; it is as it was before")
	}
	return Done{}, f.rejected(now.Value, "")
}

// stepTo learns the size and direction of a step from one key, and then sends as many as it takes.
func (f *field) stepTo(ctx context.Context, from reading, wanted float64) (reading, error) {
	const mostSteps = 5000
	if near(from.number(), wanted) {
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
	if err != nil || !(math.Abs(steps) <= mostSteps) {
		return now, err
	}
	if steps < 0 {
		towards = away
	}
	for range int(math.Abs(steps)) {
		if err := f.press(ctx, towards); err != nil {
			return now, err
		}
	}
	return f.readBack(ctx)
}

func (r reading) number() float64 {
	number, _ := strconv.ParseFloat(r.Value, 64)
	return number
}

func near(one, other float64) bool { return math.Abs(one-other) < 1e-9 }
