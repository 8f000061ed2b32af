package reading

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// markdownWriter words blocks as GitHub-flavoured Markdown, one after another.
type markdownWriter struct {
	previous *Block
	indents  []int // the width of each open list item's marker
}

// next returns a block's lines, after whatever must part it from the one before. rest is what follows it.
func (w *markdownWriter) next(block Block, rest []Block) (gap, text string) {
	if last := w.previous; last != nil {
		gap = "\n\n"
		if (block.Kind == tableRow && last.Cells != nil) || (block.Marker != "" && last.Indent > 0 && last.Cells == nil) {
			gap = "\n"
		}
	}
	w.previous = &block
	return gap, w.nested(block, blockMarkdown(block, rest))
}

// nested puts text inside the block's lists and quotations.
func (w *markdownWriter) nested(block Block, text string) string {
	w.indents = w.indents[:min(len(w.indents), block.Indent)]
	marker := ""
	if block.Marker != "" && block.Indent > 0 {
		marker = block.Marker + " "
		w.indents = append(w.indents[:min(len(w.indents), block.Indent-1)], len(marker))
	}
	width := 0
	for _, each := range w.indents {
		width += each
	}
	quotes := strings.Repeat("> ", block.Quote)
	return quotes + strings.Repeat(" ", width-len(marker)) + marker + strings.ReplaceAll(text, "\n", "\n"+quotes+strings.Repeat(" ", width))
}

func blockMarkdown(block Block, rest []Block) string {
	switch block.Kind {
	case heading:
		return strings.Repeat("#", min(max(block.Level, 1), 6)) + " " + oneLine(inlineMarkdown(block.Spans))
	case code:
		text := block.Plain()
		fence := backticks(text, 3)
		return fence + block.Language + "\n" + text + "\n" + fence
	case tableHead:
		// Renderers drop the cells that the first row does not have.
		width := len(block.Cells)
		for i := 0; i < len(rest) && rest[i].Kind == tableRow; i++ {
			width = max(width, len(rest[i].Cells))
		}
		return rowMarkdown(block.Cells) + strings.Repeat(" |", width-len(block.Cells)) + "\n|" + strings.Repeat(" --- |", width)
	case tableRow:
		return rowMarkdown(block.Cells)
	}
	lines := strings.Split(trimmed(inlineMarkdown(block.Spans), false), "\n")
	for i, line := range lines {
		lines[i] = escapeLineStart(strings.TrimLeft(line, " \t"))
	}
	return strings.Join(lines, "  \n")
}

func rowMarkdown(cells [][]Span) string {
	var row strings.Builder
	row.WriteString("|")
	for _, cell := range cells {
		row.WriteString(" " + strings.ReplaceAll(oneLine(inlineMarkdown(cell)), "|", `\|`) + " |")
	}
	return row.String()
}

// A mark is one way of marking spans. Neighbours for which key gives the same value are wrapped together.
type mark struct {
	key  func(Span) string
	wrap func(key, inner string) string
}

func inlineMarkdown(spans []Span) string {
	around := func(sign string, has func(Span) bool) mark {
		return mark{func(span Span) string {
			if has(span) {
				return sign
			}
			return ""
		}, func(_, inner string) string { return sign + inner + sign }}
	}
	return marked(spans, []mark{
		{func(span Span) string { return span.Href }, link},
		around("~~", func(span Span) bool { return span.Struck }),
		around("**", func(span Span) bool { return span.Bold }),
		around("*", func(span Span) bool { return span.Italic }),
		{func(span Span) string { return span.Image }, func(source, alt string) string { return "!" + link(source, alt) }},
	})
}

// marked applies the marks from the outermost in.
func marked(spans []Span, marks []mark) string {
	var parts []string
	for start, end := 0, 0; start < len(spans); start = end {
		first := spans[start]
		alike := func(span Span) bool { return span.Code == first.Code }
		if len(marks) > 0 {
			alike = func(span Span) bool { return marks[0].key(span) == marks[0].key(first) }
		}
		for end < len(spans) && alike(spans[end]) {
			end++
		}
		run := spans[start:end]
		switch {
		case len(marks) == 0 && first.Code:
			parts = append(parts, hugging(joined(run), codeSpan))
		case len(marks) == 0:
			parts = append(parts, escapeInline(joined(run)))
		case marks[0].key(first) == "":
			parts = append(parts, marked(run, marks[1:]))
		default:
			parts = append(parts, hugging(marked(run, marks[1:]), func(inner string) string { return marks[0].wrap(marks[0].key(first), inner) }))
		}
	}
	for i := 1; i < len(parts); i++ {
		// An exclamation mark would turn the link after it into an image.
		if before, exclaims := strings.CutSuffix(parts[i-1], "!"); exclaims && strings.HasPrefix(parts[i], "[") {
			parts[i-1] = before + `\!`
		}
	}
	return strings.Join(parts, "")
}

// hugging wraps text without the space around it, which would undo the mark.
func hugging(text string, wrap func(string) string) string {
	core := strings.TrimSpace(text)
	if core == "" {
		return text
	}
	before, after, _ := strings.Cut(text, core)
	return before + wrap(oneLine(core)) + after
}

func link(address, text string) string {
	if text == "¶" || text == "#" {
		return "" // a heading's link to itself
	}
	if strings.ContainsAny(address, "() <>") {
		address = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E").Replace(address)
	}
	return "[" + text + "](" + escapeEntities(address) + ")"
}

func codeSpan(text string) string {
	fence := backticks(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// backticks is a fence longer than any run of them in text.
func backticks(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// escapeInline keeps text from reading as markup. It spares what cannot, such as snake_case and "a < b".
func escapeInline(text string) string {
	if !strings.ContainsAny(text, "\\`*[]_<&~") {
		return text
	}
	runes := []rune(" " + text + " ")
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var out strings.Builder
	for i := 1; i < len(runes)-1; i++ {
		r, before, after := runes[i], runes[i-1], runes[i+1]
		strikes := r == '~' && (before == '~' || after == '~')
		if strings.ContainsRune("\\`*[]", r) || strikes || (r == '_' && (!inWord(before) || !inWord(after))) || (r == '<' && (after != ' ' || i == len(runes)-2)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return escapeEntities(out.String())
}

var entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?[[:alnum:]]+;`) })

// escapeEntities keeps text such as "&amp;" from being decoded.
func escapeEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity().ReplaceAllString(text, `\$0`)
}

// escapeLineStart keeps a line of text from reading as a heading, list item, quotation, rule or table.
func escapeLineStart(line string) string {
	first, _, _ := strings.Cut(line, " ")
	digits := len(first) - len(strings.TrimLeft(first, "0123456789"))
	switch {
	case first == "":
		return line
	case digits > 0 && (first[digits:] == "." || first[digits:] == ")"):
		return line[:digits] + `\` + line[digits:]
	case strings.Trim(first, "#-+=") == "" || first[0] == '>' || first[0] == '|':
		return `\` + line
	}
	return line
}
