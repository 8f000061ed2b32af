package forms

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tabwire/refs"
)

// normalized returns a value as an input of this type would hold it, or refuses it.
func (f *field) normalized(ctx context.Context, value string) (string, error) {
	trial, err := tryValueOp.Call(ctx, f, textArgs{value})
	if err != nil {
		return "", err
	}
	accepted := trial.Value != "" || value == ""
	format := formatOf(f.Type)
	switch f.Type {
	case "color":
		accepted = strings.EqualFold(trial.Value, value)
	case "range":
		accepted = f.judge(ctx, value, trial.Value) != lost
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
	if err := f.setPreset(ctx, normal); err != nil && !refs.Replaced(err) {
		return Done{}, err
	}
	now, err := f.readBack(ctx)
	if err == nil && now.Value != normal {
		err = f.rejected(now.Value)
	}
	return f.done(), err
}

// setPreset has a real key make a slider's last step, as many pages take its value only when a key or a drag ends.
func (f *field) setPreset(ctx context.Context, value string) error {
	key, err := setValueOp.Input(ctx, f, textArgs{value})
	if err != nil || key == "" {
		return err
	}
	if err := f.page.Settle(ctx); err != nil {
		return err
	}
	if err := keepsFocusOp.Do(ctx, f, nil); err != nil {
		return err
	}
	return f.press(ctx, key)
}
