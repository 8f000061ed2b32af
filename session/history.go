package session

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/internal/home"
)

const (
	historySuffix, routeSuffix = ".trail", ".route"
	// A line of a history is one of these words and a value.
	originLine, postedLine, tabLine = "origin ", "posted ", "tab "
	// A line without this was cut short by a full disk. Half an origin is another origin, so it must not count.
	lineEnd = " ."
)

// History is where a tab has been, together with the tabs that it opened or took the place of.
type History struct {
	tab.Visits
	Tabs []string
}

// Posted reports whether the page at an address came as the answer to a form, so that loading it gives another.
func (h History) Posted(address string) bool { return slices.Contains(h.Answers, pageDigest(address)) }

// ExtendHistory adds to a tab's history what is new in more. Appending needs no lock and no wait for the disk.
func (b Bookmarks) ExtendHistory(tabID string, more History) error {
	b.saveRoute(tabID, more.Origins)
	var lines []string
	for _, origin := range more.Origins {
		lines = append(lines, originLine+origin)
	}
	for _, address := range more.Answers {
		lines = append(lines, postedLine+pageDigest(address))
	}
	for _, id := range more.Tabs {
		lines = append(lines, tabLine+id)
	}
	if len(lines) == 0 {
		return nil
	}
	known := b.historyLines(tabID)
	if lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(known, line) }); len(lines) == 0 {
		return nil
	}
	path := b.TabStore(tabID).path + historySuffix
	_ = os.MkdirAll(filepath.Dir(path), home.FolderMode) // Opening says what is wrong.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, home.FileMode)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString("\n" + strings.Join(lines, lineEnd+"\n") + lineEnd)
	}
	return home.WriteFailure(path, err)
}

// saveRoute keeps no file for the usual navigation, which stays on one origin. A route that is not saved only makes a
// later check fail.
func (b Bookmarks) saveRoute(tabID string, origins []string) {
	switch path := b.TabStore(tabID).path + routeSuffix; len(origins) {
	case 0:
	case 1:
		_ = os.Remove(path)
	default:
		_ = os.WriteFile(path, []byte(strings.Join(origins, " ")), home.FileMode)
	}
}

// LastRoute returns the origins that the tab's last navigation passed through, if they were several.
func (b Bookmarks) LastRoute(tabID string) []string {
	text, _ := home.Read(b.TabStore(tabID).path + routeSuffix)
	return strings.Fields(string(text))
}

// History reads a tab's history. Its Tabs start with the tab itself.
func (b Bookmarks) History(tabID string) History {
	history := History{Tabs: []string{tabID}}
	for next := 0; next < len(history.Tabs); next++ { //nolint:intrange // The list grows as it is read.
		for _, line := range b.historyLines(history.Tabs[next]) {
			for word, list := range map[string]*[]string{originLine: &history.Origins, postedLine: &history.Answers, tabLine: &history.Tabs} {
				if value, found := strings.CutPrefix(line, word); found && value != "" && !slices.Contains(*list, value) {
					*list = append(*list, value)
				}
			}
		}
	}
	return history
}

// WholeHistory is all that is known of where a tab has been: what was saved, its page, and its back and forward list.
func (b Bookmarks) WholeHistory(ctx context.Context, handle Handle) (History, error) {
	history := b.History(handle.Tab.ID)
	var now tab.Visits
	info, err := handle.Tab.Info(ctx)
	now.Add(info.URL)
	// The history of a person's own tab is theirs, and no part of the session.
	if err == nil && handle.Own() {
		err = handle.Tab.AddHistory(ctx, &now)
	}
	for _, origin := range now.Origins {
		history.Add(origin)
	}
	return history, err
}

func (b Bookmarks) historyLines(tabID string) (lines []string) {
	text, _ := home.Read(b.TabStore(tabID).path + historySuffix) // A tab that has been nowhere has no file.
	for line := range strings.SplitSeq(string(text), "\n") {
		if line, whole := strings.CutSuffix(line, lineEnd); whole {
			lines = append(lines, line)
		}
	}
	return lines
}

// pageDigest keeps addresses, which may hold tokens, out of the file.
func pageDigest(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return digest(address)
}
