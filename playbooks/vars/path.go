package vars

import (
	"os"
	"runtime"
	"strings"
	"unicode"
)

const separators = `/\`

// expandPath keeps a page's value within one name. In a path that is written it does so with the user's values too,
// except one that is all of it or the folder that begins it.
func (s Scope) expandPath(template Template, values []any, syntax Syntax) (string, error) {
	_, whole := template.Whole()
	built, own := template.Literals[0], strings.Join(template.Literals, "")
	var unplaced *Ref // a page's value that comes before any folder
	for i, ref := range template.Refs {
		text, after, fromPage := Text(values[i]), template.Literals[i+1], s[ref.Name].FromPage
		endsFolder := strings.IndexAny(after, separators) == 0 || strings.TrimRight(text, separators) != text
		isFolder := i == 0 && built == "" && text != "" && endsFolder
		if fromPage || (syntax == Path && !whole && !isFolder) {
			if text = strings.Map(inFileName, text); leavesFolder(built, text, after, fromPage) {
				return "", unsafeValue(ref, "is empty or only dots, which would lead to another folder").
					WithHint("check the value of %s", ref.Name)
			}
		}
		if !fromPage {
			own += text
		} else if unplaced == nil && (!strings.ContainsAny(built, separators) || (strings.Contains(built, "://") && endsInHost(built))) {
			unplaced = &ref
		}
		built += text + after
	}
	if unplaced != nil && (syntax == Source || !isNewFileOfOwnKind(built, own)) {
		return "", unsafeValue(*unplaced, "comes from a page, and would choose a local file").
			WithHint(`put a folder before it, as in "files/{%s}"; the value then stays one name in there`, *unplaced)
	}
	return built, nil
}

// isNewFileOfOwnKind allows {name}.csv in the working directory, as long as that replaces nothing.
func isNewFileOfOwnKind(path, ownText string) bool {
	_, err := os.Lstat(path)
	return err != nil && Fold(ownText) != "" && !strings.Contains(path, "://")
}

func inFileName(r rune) rune {
	if strings.ContainsRune(separators, r) || unicode.IsControl(r) || (runtime.GOOS == "windows" && strings.ContainsRune(`<>:"|?*`, r)) {
		return '_'
	}
	return r
}

// leavesFolder finds the values that need no separator for it: .. leads up, and nothing before a / is the root.
// Nor may a page name the folder itself, which upload would take whole.
func leavesFolder(before, text, after string, fromPage bool) bool {
	end := strings.IndexAny(after+"/", separators)
	name := before[strings.LastIndexAny(before, separators)+1:] + text + after[:end]
	return name == ".." || (before == "" && name == "" && after != "") || (fromPage && strings.Trim(name, ". ") == "")
}
