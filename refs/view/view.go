package view

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// Part is a run of text or a control.
type Part struct {
	Text string `json:"text"`
	Day  string `json:"day"` // the number drawn in a calendar's cell
	Control

	bare bool // its place says what its role is
}

// IsControl tells a control from text.
func (p Part) IsControl() bool { return p.Role != "" }

// Line is the script's Line, as it is shown.
type Line struct {
	Parts []Part `json:"parts"`
	Depth int    `json:"depth"`
	Kind  string `json:"kind"`
	Level int    `json:"level"`
	Opens bool   `json:"opens"`
	Frame string `json:"frame"`
	Mark  string `json:"mark"`  // in a view of changes: + new, ~ changed, - gone
	Index int    `json:"index"` // its place in the whole outline, from 1
	Gap   int    `json:"gap"`   // how many lines before it were left out
	// Grid is set on the lines of a data grid.
	Grid *GridLine `json:"grid"`

	note   string // our own words, after the parts
	folded bool   // said by the note on its group
}

// Omitted counts what did not fit.
type Omitted struct {
	Before   int `json:"before"` // lines
	After    int `json:"after"`  // lines
	Controls int `json:"controls"`
	From     int `json:"from"` // the line at which the next part starts
	// Unread says that the far end of a vast page was not walked, so that there is more below than After and Controls say.
	Unread bool `json:"unread,omitempty"`
}

// View is what a page shows, or what changed in it.
type View struct {
	URL         string   `json:"url"`
	Title       string   `json:"title"`
	Modal       bool     `json:"modal"`
	ModalClosed bool     `json:"modalClosed"`
	Changes     bool     `json:"changes"` // whether Lines and Gone are a difference from the last view
	Lines       []Line   `json:"lines"`
	Gone        []Line   `json:"gone"`
	MoreGone    int      `json:"moreGone"`
	Omitted     Omitted  `json:"omitted"`
	Clipped     bool     `json:"clipped"`
	Frames      []string `json:"frames"`
	// Moved says that the URL or title is not that of the last view.
	Moved bool `json:"moved"`
	// Type is the document's media type.
	Type string `json:"type"`
	// Unseen says why an action may have changed the page although no line has: "canvas", "look" or "modal".
	Unseen string `json:"unseen"`

	framesCut bool
}

// Elements lists the controls shown.
func (v *View) Elements() []Control {
	count := 0
	for _, line := range v.Lines {
		count += len(line.Parts)
	}
	elements := make([]Control, 0, count)
	for _, line := range v.Lines {
		rowText := ""
		if at := slices.IndexFunc(line.Parts, func(part Part) bool { return !part.IsControl() }); at >= 0 {
			rowText = line.Parts[at].Text
		}
		for _, part := range line.Parts {
			if !part.IsControl() {
				continue
			}
			if part.Context == "" {
				part.Context = rowText
			}
			if part.Name == "" && part.Guess != "" {
				part.Name = "~" + part.Guess
			}
			elements = append(elements, part.Control)
		}
	}
	return elements
}

// Lists reports whether a frame has a line in the view.
func (v *View) Lists(frameID string) bool { return v.lineOf(frameID) >= 0 }

func (v *View) lineOf(frameID string) int {
	return slices.IndexFunc(v.Lines, func(line Line) bool { return line.Frame == frameID })
}

// Excuse says on a frame's line why its content is missing.
func (v *View) Excuse(frameID, why string) {
	if at := v.lineOf(frameID); at >= 0 {
		v.Lines[at].note = why
	}
}

// Embed puts a frame's view under that frame's line.
func (v *View) Embed(frameID string, content *View) {
	at := v.lineOf(frameID)
	v.Unseen = cmp.Or(v.Unseen, content.Unseen)
	switch {
	case at < 0 && len(content.Lines)+len(content.Gone) == 0:
		return
	case at < 0:
		at = len(v.Lines)
		v.Lines = append(v.Lines, Line{Kind: "frame", Opens: true, Frame: frameID})
	}
	opener := &v.Lines[at]
	if len(opener.Parts) == 0 && content.Title != "" {
		opener.Parts = []Part{{Text: content.Title}}
	}
	inner := slices.Concat(content.Lines, content.Gone)
	for i := range inner {
		inner[i].Depth += opener.Depth + 1
		inner[i].Index = opener.Index
	}
	v.Lines = slices.Insert(v.Lines, at+1, inner...)
	v.MoreGone += content.MoreGone
	v.Clipped = v.Clipped || content.Clipped
	v.Omitted.Controls += content.Omitted.Controls
	v.framesCut = v.framesCut || content.framesCut || content.Omitted.Unread || content.Omitted.Before+content.Omitted.After > 0
}

// Trim holds the view to a number of characters. The script only estimates, and each frame has had the whole
// budget, so the longest frame gives way first.
func (v *View) Trim(budget int) {
	if budget == 0 {
		return
	}
	sizes, total := make([]int, len(v.Lines)), 0
	byIndex := map[int][]int{} // the lines of a frame share its index
	for i, line := range v.Lines {
		sizes[i] = utf8.RuneCountInString(line.String()) + 1
		total += sizes[i]
		byIndex[line.Index] = append(byIndex[line.Index], i)
	}
	dropped := map[int]bool{}
	for total > budget && len(dropped) < len(v.Lines)-1 {
		longest := -1
		for index, members := range byIndex {
			if longest < 0 || len(members) > len(byIndex[longest]) || (len(members) == len(byIndex[longest]) && index > longest) {
				longest = index
			}
		}
		members := byIndex[longest]
		last := members[len(members)-1]
		if byIndex[longest] = members[:len(members)-1]; len(members) == 1 {
			v.Omitted.After++
			if !v.Omitted.Unread || longest < v.Omitted.From {
				v.Omitted.From = longest
			}
		} else {
			v.framesCut = true
		}
		v.Omitted.Controls += len(v.Lines[last].refs())
		dropped[last], total = true, total-sizes[last]
	}
	kept := v.Lines[:0]
	for i, line := range v.Lines {
		if !dropped[i] {
			kept = append(kept, line)
		}
	}
	v.Lines = kept
}

// Forget drops the lines of changes that say no more than these descriptions, which were printed already.
func (v *View) Forget(said []Control) {
	isNews := func(part Part) bool {
		part.Options = nil
		return !slices.ContainsFunc(said, func(control Control) bool { return part.IsControl() && part.String() == control.String() })
	}
	v.Lines = slices.DeleteFunc(v.Lines, func(line Line) bool {
		return v.Changes && line.Mark == "~" && len(line.Parts) > 0 && !slices.ContainsFunc(line.Parts, isNews)
	})
}

func (l Line) refs() []Ref {
	var refs []Ref
	for _, part := range l.Parts {
		if part.IsControl() {
			refs = append(refs, part.Ref)
		}
	}
	return refs
}
