package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tabwire/internal/quote"
)

const (
	longRun      = 6
	maxRunLength = 48
	maxTitle     = 120
	maxURL       = 300
)

// Heading is the line that says where the tab is.
func Heading(title, url string) string {
	if url = quote.Line(quote.Clip(url, maxURL)); title == "" {
		return url
	}
	return quote.Text(quote.Clip(title, maxTitle)) + " " + url
}

// Text lays the view out. flags are those that a command for the next part must repeat.
func (v *View) Text(flags string) string {
	var out []string
	if !v.Changes || v.Moved {
		out = append(out, Heading(v.Title, v.URL))
	}
	switch {
	case v.Type == "application/pdf" && !v.Changes:
		out = append(out, "(the tab shows a PDF, whose text is not in the page: tabwire download --url URL saves it)")
	case v.Modal && !v.Changes:
		out = append(out, "(a modal covers the rest of the page)")
	case v.ModalClosed && v.Changes:
		out = append(out, "(the modal has closed)")
	}
	for _, line := range joinRuns(slices.Concat(v.Lines, v.Gone)) {
		if line.Gap > 0 {
			count := strconv.Itoa(line.Gap)
			if v.Omitted.Unread {
				count += " or more"
			}
			out = append(out, strings.Repeat(" ", line.Depth)+"… "+count+" lines")
		}
		if v.Changes && line.Frame == "" && !v.hasFrames() {
			line.Depth = 0
		}
		out = append(out, line.String())
	}
	if v.MoreGone > 0 {
		out = append(out, fmt.Sprintf("- and %d more lines", v.MoreGone))
	}
	if rest := v.rest(flags); rest != "" {
		out = append(out, rest)
	}
	return strings.Join(out, "\n")
}

// Unchanged words a view of changes that has none. It says that nothing changed only where that is known.
func (v *View) Unchanged() string {
	switch v.Unseen {
	case "canvas":
		return "no text or control changed, but a canvas may have been redrawn: screenshot shows it"
	case "modal":
		return "nothing changed in the modal, but the page behind it did"
	case "look":
		return "no text or control changed, only how the page looks: screenshot shows it"
	}
	return "no change in the page"
}

func (v *View) hasFrames() bool { return len(v.Frames) > 0 }

// rest says what was left out, and how to get it.
func (v *View) rest(flags string) string {
	var notes []string
	left := v.Omitted
	if left.Before+left.After > 0 || left.Unread || v.framesCut {
		how := "snapshot --find TEXT or --all"
		switch {
		case (left.After > 0 || left.Unread) && !v.Changes:
			how = fmt.Sprintf("snapshot%s --from %d, --find TEXT or --all", flags, left.From)
		case left.Before > 0 && !v.Changes:
			how = fmt.Sprintf("snapshot%s --from 1, --find TEXT or --all", flags)
		}
		counts := fmt.Sprintf("%d below, %d more controls in all", left.After, left.Controls)
		if left.Unread {
			counts = "and the rest of a very long page below"
		}
		notes = append(notes, fmt.Sprintf("not shown: %d lines above, %s: %s", left.Before, counts, how))
	}
	if v.Clipped {
		notes = append(notes, "text ending in … is cut: read")
	}
	if len(notes) == 0 {
		return ""
	}
	return "(" + strings.Join(notes, "; ") + ")"
}

// joinRuns puts links and the like that stand one to a line on one line.
func joinRuns(lines []Line) []Line {
	joined := make([]Line, 0, len(lines))
	for i, line := range lines {
		if line.folded || (i+1 < len(lines) && line.labels(lines[i+1])) {
			continue
		}
		if last := len(joined) - 1; last >= 0 && continuesRun(joined[last], line) {
			joined[last].Parts = append(joined[last].Parts, line.Parts...)
		} else {
			line.Parts = slices.Clip(line.Parts)
			joined = append(joined, line)
		}
	}
	return joined
}

// labels reports whether a line is only the text that a control or group on the next one has as its name.
func (l Line) labels(next Line) bool {
	if l.Kind != "" || l.Gap > 0 || l.Mark != next.Mark || len(l.Parts) != 1 || l.Parts[0].IsControl() {
		return false
	}
	text := l.Parts[0].Text
	return slices.ContainsFunc(next.Parts, func(part Part) bool {
		return part.Name == text || part.Guess == text || (next.Opens && part.Text == text)
	})
}

func continuesRun(run, line Line) bool {
	if run.Depth != line.Depth || run.Mark != line.Mark || line.Gap > 0 || len(run.Parts) >= maxRunLength {
		return false
	}
	for _, each := range []Line{run, line} {
		if each.Kind != "" || each.Opens || len(each.Parts) == 0 {
			return false
		}
		for i := range each.Parts {
			if part := &each.Parts[i]; part.Role != run.Parts[0].Role || part.Context != "" || !runsWell(part.Role) {
				return false
			}
		}
	}
	return true
}

func runsWell(role string) bool {
	switch role {
	case "link", "button", "option", "menuitem", "tab", "radio", "clickable", "gridcell":
		return true
	}
	return false
}

func (l Line) String() string {
	if l.Grid != nil {
		return l.gridString()
	}
	var text strings.Builder
	text.WriteString(strings.Repeat(" ", l.Depth))
	start := text.Len()
	space := func() {
		if text.Len() > start {
			text.WriteByte(' ')
		}
	}
	text.WriteString(l.Mark)
	if l.Kind == "heading" {
		space()
		text.WriteString(strings.Repeat("#", min(max(l.Level, 1), 6)))
	} else if l.Kind != "" {
		space()
		text.WriteString(l.Kind)
	}
	var previous Part
	role := ""
	for i := 0; i < len(l.Parts); i++ {
		part := l.Parts[i]
		if previous.IsControl() && part.IsControl() && previous.hasDetails() {
			text.WriteByte(',')
		}
		space()
		switch alike := namelessAlike(l.Parts[i:]); {
		case alike >= longRun:
			text.WriteString(part.Ref.String() + "-")
			i += alike - 1
			l.Parts[i].write(&text, true, previous)
			role = part.Role
		case len(l.Parts) >= longRun && role == "link" && previous.IsControl() && part.isPlainLink():
			text.WriteString(part.Ref.String() + " " + part.Name)
		case part.IsControl():
			part.write(&text, part.Role != role, previous)
			role = part.Role
		default:
			text.WriteString(quote.Text(part.Text))
		}
		previous = part
	}
	if l.Opens {
		text.WriteByte(':')
	}
	if l.note != "" {
		text.WriteString(" " + l.note)
	}
	return text.String()
}

// namelessAlike counts the leading controls that differ in nothing but their consecutive refs, as swatches do.
func namelessAlike(parts []Part) (count int) {
	first := parts[0]
	if !first.IsControl() || first.Name != "" {
		return 0
	}
	for _, part := range parts {
		follows := part.Ref == first.Ref+Ref(count)
		if part.Ref = first.Ref; !follows || part.Context != "" || part.String() != first.String() {
			break
		}
		count++
	}
	return count
}

// write leaves out the role if the control before it on the line has the same.
func (p Part) write(text *strings.Builder, withRole bool, previous Part) {
	// In a calendar, one whole date says what the numbers after it mean.
	if p.Day != "" && previous.Day != "" && p.Day != "1" && p.Day != "01" {
		p.Name = p.Day
	}
	p.Control.write(text, withRole && !p.bare)
	if p.Context != "" {
		text.WriteString(" (in " + quote.Text(p.Context) + ")")
	}
}

func (p Part) hasDetails() bool { return p.Value != "" || len(p.States) > 0 }

// isPlainLink reports whether a link in a long run can do without its quotes, which cost as much as its ref.
// Its name must hold nothing that could be read as a ref, a role, a state or any mark of ours.
func (p Part) isPlainLink() bool {
	if p.Role != "link" || p.Name == "" || p.hasDetails() || p.Guess+p.URL+p.Context+p.Day != "" {
		return false
	}
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ._-/()'’,:—", r)
	}
	if strings.ContainsFunc(p.Name, func(r rune) bool { return !plain(r) }) {
		return false
	}
	for word := range strings.FieldsFuncSeq(p.Name, func(r rune) bool { return r == ' ' || r == ',' }) {
		isRef := len(word) > 1 && word[0] == 'e' && word[1] >= '0' && word[1] <= '9'
		if isRef || strings.Contains(ownWords, " "+word+" ") {
			return false
		}
	}
	return true
}

const ownWords = " link button textbox searchbox checkbox radio switch combobox listbox slider spinbutton menuitem option tab " +
	"treeitem clickable draggable current disabled selected checked pressed expanded collapsed "
