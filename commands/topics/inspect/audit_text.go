package inspect

import (
	"fmt"
	"slices"
	"strings"

	"tabwire/refs/audit"
)

func (c *auditCommand) text(report audit.Report) string {
	var lines []string
	for _, kind := range audit.Kinds() {
		findings := slices.DeleteFunc(slices.Clone(report.Findings), func(each audit.Finding) bool { return each.Kind != kind })
		lines = append(lines, c.kindLines(findings, report.Counts[kind])...)
	}
	switch {
	case len(lines) > 0:
	case len(report.Unchecked) > 0:
		lines = append(lines, "no findings in what could be checked")
	default:
		lines = append(lines, "no findings")
	}
	for _, what := range report.Unchecked {
		lines = append(lines, "not checked: "+what)
	}
	if report.Vitals != nil {
		lines = append(lines, "vitals: "+report.Vitals.String())
	}
	return strings.Join(lines, "\n")
}

// kindLines words the findings of one kind. A fix that several share follows the last of them.
func (c *auditCommand) kindLines(findings []audit.Finding, total int) (lines []string) {
	shown := shownOfKind
	if c.All {
		shown = mostOfKind
	} else if len(c.Only) > 0 {
		shown = shownOfNamed
	}
	findings = findings[:min(len(findings), shown)]
	for i, finding := range findings {
		line := finding.Kind + ": " + finding.Message
		if finding.Count > 1 && finding.Ref != 0 && len(finding.Alike) > 0 {
			line += fmt.Sprintf(" (and %d alike)", finding.Count-1)
		} else if finding.Count > 1 {
			line += fmt.Sprintf(" (%d times)", finding.Count)
		}
		const framesShown = 2
		lines = append(append(lines, line), finding.Stack.Lines(framesShown)...)
		if i+1 == len(findings) || findings[i+1].Fix != finding.Fix {
			lines = append(lines, "  fix: "+finding.Fix)
		}
	}
	if more := total - len(findings); more > 0 && len(findings) > 0 {
		how := ": --all"
		if c.All {
			how = ""
		} else if len(c.Only) == 0 {
			how = ": --only " + findings[0].Kind
		}
		lines = append(lines, fmt.Sprintf("  and %d more%s", more, how))
	}
	return lines
}
