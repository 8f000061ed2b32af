package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session/doctor"
)

type doctorCommand struct{}

type doctorData struct {
	Findings []doctor.Finding `json:"findings"`
}

func (*doctorCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	// The endpoint, the tabs and the bookmarks are asked in turn, and all must fit before the deadline.
	const turns = 3
	findings := doctor.Examine(ctx, env.Pool, env.Options.Choice(), min(env.ElementTimeout, time.Until(env.Deadline)/turns))
	if errors.Is(ctx.Err(), context.Canceled) {
		return verb.Result{}, ctx.Err()
	}
	var lines []string
	var problems []doctor.Finding
	for _, finding := range findings {
		lines = append(lines, fmt.Sprintf("%-7s %s: %s", finding.Level, finding.Check, quote.Line(finding.Message)))
		if finding.Fix != "" {
			lines = append(lines, "        fix: "+quote.Line(finding.Fix))
		}
		if finding.Level == doctor.Problem {
			problems = append(problems, finding)
		}
	}
	result := verb.Result{Text: strings.Join(lines, "\n"), Data: doctorData{Findings: findings}, Value: findings}
	if len(problems) > 0 {
		return result, fault.New("unhealthy", "problems found: %d", len(problems)).WithHint("%s", problems[0].Fix)
	}
	return result, nil
}
