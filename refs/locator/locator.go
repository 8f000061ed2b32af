// Package locator reads a TARGET: a ref, a point, CSS, or a search by text, label, role and the like.
package locator

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// MaxBytes bounds a target's length.
const MaxBytes = 16 << 10

// Locator is a parsed TARGET, in the form that the in-page script takes.
type Locator struct {
	Source string `json:"-"`
	Point  *Point `json:"point,omitempty"`
	Steps  []Step `json:"steps,omitempty"` // each searches inside the matches of the one before
	Text   string `json:"text,omitempty"`  // keeps only the matches that contain it
	Seen   bool   `json:"seen,omitempty"`  // Text counts only where a person can read it
	// Acting says that it is an action's target: Text may then stand in the match's row, and a control beats inert text.
	Acting bool `json:"acting,omitempty"`
	Nth    *int `json:"-"` // picks one match; negative counts from the end
}

// Point is a place in the viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Step is one search.
type Step struct {
	Engine  string            `json:"engine"` // ref, css, text, label, placeholder, testid, xpath, role, visible or nth
	Number  int               `json:"number"` // for ref and nth; 1 or 0 for visible
	Value   string            `json:"value,omitempty"`
	Exact   bool              `json:"exact,omitempty"`   // whether the whole text must equal Value, in the same case
	Pattern *Pattern          `json:"pattern,omitempty"` // in place of Value
	States  map[string]string `json:"states,omitempty"`  // that a role must have, such as checked: true
	Role    string            `json:"role,omitempty"`    // Value is then the name, if Named
	Named   bool              `json:"named,omitempty"`
	CSS     [][]Compound      `json:"css,omitempty"` // the alternatives of a selector list
}

// Pattern is a regular expression of JavaScript's. Whether it is valid is for the browser to say.
type Pattern struct {
	Source string `json:"source"`
	Flags  string `json:"flags"`
}

// Ref locates an element by its number.
func Ref(number int) Locator {
	return Locator{Source: "e" + strconv.Itoa(number), Steps: []Step{{Engine: "ref", Number: number}}}
}

// RefNumber returns the ref that the search starts from, or 0.
func (l Locator) RefNumber() int {
	if len(l.Steps) > 0 && l.Steps[0].Engine == "ref" {
		return l.Steps[0].Number
	}
	return 0
}

func (l Locator) String() string {
	text := quote.Shell(l.Source)
	if l.Text != "" {
		text += " --text " + quote.Shell(l.Text)
	}
	if l.Nth != nil {
		text += " --nth " + strconv.Itoa(*l.Nth)
	}
	return text
}

// Quote writes text as a quoted string of a target.
func Quote(text string) string { return `"` + Escape(text, '"') + `"` }

// Escape makes text safe between two of the given quotation marks in a target.
func Escape(text string, mark byte) string {
	return strings.NewReplacer(`\`, `\\`, string(mark), `\`+string(mark)).Replace(text)
}

// Parse reads a target. Steps are joined by " >> ".
func Parse(source string) (Locator, error) {
	if len(source) > MaxBytes {
		return Locator{}, invalid(quote.Clip(source, 40), "it is over the limit of "+strconv.Itoa(MaxBytes)+" bytes")
	}
	parsed := Locator{Source: source}
	if point, ok := ParsePoint(source); ok {
		parsed.Point = &point
		return parsed, nil
	}
	for i, text := range SplitSteps(source) {
		if text = strings.TrimSpace(text); i > 0 && strings.IndexAny(text, ">+~") == 0 {
			text = ":scope " + text
		}
		step, problem := parseStep(text)
		if problem == "" && i > 0 && step.Engine == "ref" {
			problem = "a ref can only come first"
		}
		if problem = cmp.Or(problem, cellProblem(parsed.Steps, step)); problem != "" {
			return Locator{}, invalid(source, problem)
		}
		parsed.Steps = append(parsed.Steps, step)
	}
	return parsed, nil
}

// ParsePoint reads X,Y.
func ParsePoint(text string) (Point, bool) {
	left, right, _ := strings.Cut(text, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(left), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(right), 64)
	return Point{x, y}, errX == nil && errY == nil && !math.IsNaN(x+y) && !math.IsInf(x+y, 0)
}

func invalid(source, problem string) error {
	return fault.New("bad_target", "%s is not a target: %s", quote.Text(source), problem).
		WithHint(`use a ref (e12), CSS, text=, label=, placeholder=, testid=, xpath= or role=button[name="Save"]`)
}

// SplitSteps cuts at each " >> " outside quotes. An apostrophe inside a word, as in text=Don't, opens no quote.
func SplitSteps(source string) []string {
	const separator = " >> "
	var steps []string
	start := 0
	for at := 0; at < len(source); at++ {
		switch {
		case isQuote(source[at]) && at > 0 && strings.IndexByte("=(,", source[at-1]) >= 0:
			if _, length, closed := readQuoted(source[at:]); closed {
				at += length - 1
			}
		case strings.HasPrefix(source[at:], separator):
			steps = append(steps, source[start:at])
			start = at + len(separator)
			at = start - 1
		}
	}
	return append(steps, source[start:])
}

func parseStep(text string) (step Step, problem string) {
	if digits, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(text, "@"), "ref="), "e"); ok {
		if number, err := strconv.ParseUint(digits, 10, 31); err == nil && number > 0 {
			return Step{Engine: "ref", Number: int(number)}, ""
		}
	}
	engine, value, _ := strings.Cut(text, "=")
	switch engine = strings.ToLower(engine); {
	case text == "":
		return step, "it is empty"
	case isQuoted(text):
		return worded("text", text), ""
	case strings.HasPrefix(text, "..") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "(//"):
		return Step{Engine: "xpath", Value: text}, ""
	case value == "":
	case engine == "text" || engine == "label" || engine == "placeholder" || engine == "testid":
		return worded(engine, value), ""
	case engine == "id" || engine == "data-testid" || engine == "data-test-id" || engine == "data-test":
		value, _ = unquote(strings.TrimSpace(value))
		text = "[" + engine + "=" + Quote(value) + "]"
	case engine == "visible":
		number := slices.Index([]string{"false", "true"}, value)
		if number < 0 {
			return step, "visible= takes true or false"
		}
		return Step{Engine: engine, Number: number}, ""
	case isCellEngine(engine):
		return parseCellStep(engine, value)
	case engine == "cell":
		return step, "name a cell as in row=Ada >> col=Status"
	case engine == "xpath":
		return Step{Engine: engine, Value: value}, ""
	case engine == "role":
		return parseRole(value)
	case engine == "nth":
		number, err := strconv.Atoi(value)
		if err != nil {
			return step, "nth= takes a whole number"
		}
		return Step{Engine: engine, Number: number}, ""
	case engine == "css":
		text = value
	}
	alternatives, problem := parseCSS(text)
	return Step{Engine: "css", Value: text, CSS: alternatives}, problem
}

// worded reads a search for words: bare, quoted, or a regular expression between slashes.
func worded(engine, text string) Step {
	step, text := Step{Engine: engine}, strings.TrimSpace(text)
	if pattern, length := readPattern(text); length == len(text) && pattern != nil {
		step.Pattern = pattern
	} else {
		step.Value, step.Exact = unquote(text)
	}
	return step
}

// readPattern reads the /source/flags that text starts with, if it does.
func readPattern(text string) (pattern *Pattern, length int) {
	inClass := false
	for at := 1; at < len(text) && text[0] == '/'; at++ {
		switch text[at] {
		case '\\':
			at++
		case '[', ']':
			inClass = text[at] == '['
		case '/':
			if inClass || at == 1 {
				continue
			}
			rest := text[at+1:]
			flags := rest[:len(rest)-len(strings.TrimLeft(rest, "imsu"))]
			return &Pattern{text[1:at], flags}, at + 1 + len(flags)
		}
	}
	return nil, 0
}

func isQuoted(text string) bool {
	_, quoted := unquote(text)
	return quoted
}

// unquote strips the quotes from text that is one quoted string.
func unquote(text string) (value string, quoted bool) {
	if text != "" && isQuote(text[0]) {
		if value, length, closed := readQuoted(text); closed && length == len(text) {
			return value, true
		}
	}
	return text, false
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// readQuoted reads the quoted string that text starts with. A backslash makes the next character literal.
func readQuoted(text string) (value string, length int, closed bool) {
	var out strings.Builder
	for at := 1; at < len(text); at++ {
		switch {
		case text[at] == text[0]:
			return out.String(), at + 1, true
		case text[at] == '\\' && at+1 < len(text):
			at++
		}
		out.WriteByte(text[at])
	}
	return "", 0, false
}
