package record

import (
	"slices"
	"strings"

	"tabwire/refs/view"
)

// Words that a message has when it confirms something, and when it does not.
const (
	successWords = "saved sent added created updated deleted removed placed submitted confirmed complete completed " +
		"success successful successfully thank thanks welcome done uploaded copied published received"
	doubtWords = "not no error failed failure invalid incorrect wrong required cannot unable must please try missing " +
		"loading saving sending processing wait"
)

// confirmationIn finds a message that an action brought up, and returns the part of it that will be the same next time.
func confirmationIn(seen *view.View) string {
	const longest = 120
	if seen == nil {
		return ""
	}
	for _, line := range seen.Lines {
		live := line.Kind == "alert" || line.Kind == "status"
		if len(line.Parts) == 0 || line.Parts[0].IsControl() || (line.Mark == "" && (seen.Changes || !live)) {
			continue
		}
		text := line.Parts[0].Text
		has := func(list string) bool {
			return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
				return slices.Contains(strings.Fields(list), strings.Trim(word, ".,:;!…"))
			})
		}
		if len(text) <= longest && line.Kind != "row" && !has(doubtWords) && (has(successWords) || (live && seen.Changes)) {
			return steadyPart(text)
		}
	}
	return ""
}

// steadyPart is the longest run of words without a digit.
func steadyPart(text string) (longest string) {
	var run []string
	for word := range strings.FieldsSeq(text) {
		if run = append(run, word); strings.ContainsAny(word, "0123456789|…") {
			run = nil
		}
		if joined := strings.Join(run, " "); len(joined) > len(longest) {
			longest = joined
		}
	}
	return longest
}
