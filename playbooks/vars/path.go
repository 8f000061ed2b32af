package vars

import (
	"runtime"
	"strings"
	"unicode"
)

const separators = `/\`

// expandPath keeps each value within one name, except a folder of the user's that begins the path.
func (s Scope) expandPath(template Template, values []any) (string, error) {
	built := template.Literals[0]
	for i, ref := range template.Refs {
		text, after := Text(values[i]), template.Literals[i+1]
		endsFolder := strings.IndexAny(after, separators) == 0 || strings.TrimRight(text, separators) != text
		if isFolder := i == 0 && built == "" && text != "" && endsFolder && !s[ref.Name].Found; !isFolder {
			if text = strings.Map(inFileName, text); leavesFolder(built, text, after) {
				return "", unsafeValue(ref, "is empty or only dots, which would lead to another folder").
					WithHint("check the value of %s", ref.Name)
			}
		}
		built += text + after
	}
	return built, nil
}

func inFileName(r rune) rune {
	if strings.ContainsRune(separators, r) || unicode.IsControl(r) || (runtime.GOOS == "windows" && strings.ContainsRune(`<>:"|?*`, r)) {
		return '_'
	}
	return r
}

// leavesFolder finds the values that need no separator for it: .. leads up, and nothing before a / is the root.
func leavesFolder(before, text, after string) bool {
	end := strings.IndexAny(after+"/", separators)
	name := before[strings.LastIndexAny(before, separators)+1:] + text + after[:end]
	return name == ".." || (before == "" && name == "" && after != "")
}
