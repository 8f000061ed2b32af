package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
)

type countCommand struct{ verb.TargetArg }

type countData struct {
	Count   int `json:"count"`
	Visible int `json:"visible"`
}

func (c *countCommand) Run(ctx context.Context, env *verb.Env) (result verb.Result, err error) {
	err = findAll(ctx, env, c.TargetArg, func(_ *refs.Page, matches []refs.Match) error {
		count := len(matches)
		result = verb.Result{Text: strconv.Itoa(count), Data: countData{Count: count, Visible: len(refs.OnlyVisible(matches))}, Value: count}
		return nil
	})
	return result, err
}

type queryCommand struct {
	verb.TargetArg
	Limit uint `default:"20" placeholder:"N" help:"List at most this many; 0 lists all (default: 20)."`
}

type queryData struct {
	Count    int           `json:"count"`
	Elements []refs.Detail `json:"elements"`
}

func (c *queryCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	var details []refs.Detail
	total := 0
	err := findAll(ctx, env, c.TargetArg, func(page *refs.Page, matches []refs.Match) (err error) {
		if total = len(matches); c.Limit > 0 {
			matches = matches[:min(uint(total), c.Limit)]
		}
		details, err = page.Details(ctx, matches)
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	lines := make([]string, len(details))
	for i, detail := range details {
		lines[i] = detailLine(detail)
	}
	if total == 0 {
		lines = append(lines, "nothing matches")
	} else if total > len(details) {
		lines = append(lines, fmt.Sprintf("(%d of %d; --limit 0 lists all)", len(details), total))
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: queryData{Count: total, Elements: details}, Value: details}, nil
}

func detailLine(detail refs.Detail) string {
	words := []string{detail.String()}
	if detail.Text != "" && detail.Text != detail.Name && detail.Text != detail.Value && !strings.HasSuffix(detail.Name, "…") {
		words = append(words, "text="+quote.Text(detail.Text))
	}
	for _, name := range slices.Sorted(maps.Keys(detail.Attributes)) {
		words = append(words, name+"="+quote.Text(detail.Attributes[name]))
	}
	if !detail.Visible {
		words = append(words, "hidden")
	}
	return strings.Join(words, " ")
}

// findAll searches once, and passes the matches to use. It searches again only if the page is replaced meanwhile.
func findAll(ctx context.Context, env *verb.Env, on verb.TargetArg, use func(*refs.Page, []refs.Match) error) error {
	target, err := on.Locator()
	if err != nil {
		return err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return err
	}
	return page.Retry(ctx, func() error {
		matches, err := page.Find(ctx, target)
		if err != nil {
			return err
		}
		return use(page, matches)
	})
}
