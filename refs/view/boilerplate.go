package view

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

const (
	maxPieces         = 12
	leastWorthFolding = 4 // controls
)

// Boilerplate is the headers, menus and footers that a reader was last shown on a site.
type Boilerplate struct {
	Host   string  `json:"host"`
	Pieces []Piece `json:"pieces"`
}

// Piece is one of them: a checksum of its content, and the first of the refs with which it was shown.
type Piece struct {
	Sum   uint32 `json:"sum"`
	First int    `json:"first"`
}

// NoteBoilerplate returns the boilerplate to remember after this view. With fold, each piece that is already known
// shrinks to one line, which says how its refs have moved.
func (v *View) NoteBoilerplate(known Boilerplate, fold bool) Boilerplate {
	noted := Boilerplate{}
	if address, err := url.Parse(v.URL); err == nil {
		noted.Host = address.Host
	}
	if noted.Host != known.Host {
		known.Pieces = nil
	}
	for start := 0; start < len(v.Lines); start++ {
		end, piece, count := v.pieceAt(start)
		if count < leastWorthFolding {
			continue
		}
		at := slices.IndexFunc(known.Pieces, func(each Piece) bool { return each.Sum == piece.Sum })
		if at >= 0 && fold {
			v.fold(start, end, Ref(known.Pieces[at].First), Ref(piece.First), Ref(count-1))
			piece, start = known.Pieces[at], end-1
		}
		noted.Pieces = append(noted.Pieces, piece)
	}
	for _, piece := range known.Pieces {
		if !slices.ContainsFunc(noted.Pieces, func(each Piece) bool { return each.Sum == piece.Sum }) {
			noted.Pieces = append(noted.Pieces, piece)
		}
	}
	noted.Pieces = noted.Pieces[:min(len(noted.Pieces), maxPieces)]
	return noted
}

// pieceAt measures the group that opens at a line. count is 0 unless it is boilerplate whose refs run without a gap.
func (v *View) pieceAt(start int) (end int, piece Piece, count int) {
	opener := v.Lines[start]
	if !opener.Opens || !slices.Contains([]string{"header", "nav", "footer", "aside"}, opener.Kind) {
		return 0, piece, 0
	}
	for end = start; end < len(v.Lines) && (end == start || v.Lines[end].Depth > opener.Depth); end++ {
		line := v.Lines[end]
		line.Parts, line.Depth = slices.Clone(line.Parts), line.Depth-opener.Depth
		for i, part := range line.Parts {
			if !part.IsControl() {
				// A footer's numbers are timings and dates.
				if opener.Kind == "footer" {
					line.Parts[i].Text = strings.Map(withoutDigits, part.Text)
				}
				continue
			}
			if count == 0 {
				piece.First = int(part.Ref)
			}
			if int(part.Ref) != piece.First+count {
				return 0, piece, 0
			}
			count++
			// Which link is the current one differs on every page, and the page's heading says so anyway.
			line.Parts[i].Ref = 0
			line.Parts[i].States = slices.DeleteFunc(slices.Clone(part.States), func(state string) bool { return state == "current" })
		}
		piece.Sum = crc32.Update(piece.Sum, crc32.IEEETable, []byte(line.String()))
	}
	return end, piece, count
}

func (v *View) fold(start, end int, was, now, span Ref) {
	v.Lines[start].note = fmt.Sprintf("as before, with %s-%s now %s-%s", was, was+span, now, now+span)
	if was == now {
		v.Lines[start].note = fmt.Sprintf("as before, %s-%s", now, now+span)
	}
	for i := start + 1; i < end; i++ {
		v.Lines[i].folded = true
	}
}

func withoutDigits(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}
