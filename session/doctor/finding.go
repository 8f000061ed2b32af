package doctor

import (
	"cmp"

	"tabwire/internal/fault"
)

// Level says how much a finding matters.
type Level string

// A warning is something that heals by itself or stops no command.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Problem Level = "problem"
)

// Finding is the outcome of one check.
type Finding struct {
	Check   string `json:"check"`
	Level   Level  `json:"level"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

func failed(check string, level Level, err error) Finding {
	failure := fault.From(err)
	return Finding{check, level, failure.Message, cmp.Or(failure.Hint, "check the permissions of TABWIRE_HOME")}
}

func orFine(findings []Finding, check, message string) []Finding {
	if len(findings) > 0 {
		return findings
	}
	return []Finding{{Check: check, Level: OK, Message: message}}
}
