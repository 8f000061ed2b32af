package emulate

import (
	"slices"
	"strings"

	"tabwire/cdp"
)

// medium is a media type, or a feature of media queries with one of its values.
type medium struct {
	name           string
	feature, value string
	aliases        string
}

func media() []medium {
	return []medium{
		{"print", "", "print", ""},
		{"screen", "", "screen", ""},
		{"reduced-motion", "prefers-reduced-motion", "reduce", "prefersreducedmotion"},
		{"more-contrast", "prefers-contrast", "more", "contrast highcontrast preferscontrast"},
		{"less-contrast", "prefers-contrast", "less", "lowcontrast"},
		{"forced-colors", "forced-colors", "active", "forcedcolours"},
		{"reduced-transparency", "prefers-reduced-transparency", "reduce", "prefersreducedtransparency"},
	}
}

// ParseMedia reads names with commas between them.
func ParseMedia(text string) (names []string, err error) {
	var features []string
	known := media()
	for given := range strings.SplitSeq(text, ",") {
		at := slices.IndexFunc(known, func(each medium) bool {
			return folded(each.name) == folded(given) || slices.Contains(strings.Fields(each.aliases), folded(given))
		})
		switch {
		case at < 0:
			var all []string
			for _, each := range known {
				all = append(all, each.name)
			}
			return nil, invalid(given, "a medium", "use --color-scheme for dark and light, or any of: "+strings.Join(all, ", "))
		case slices.Contains(names, known[at].name):
		case slices.Contains(features, known[at].feature):
			return nil, invalid(text, "a list of media that can hold together", "leave out "+known[at].name+" or its opposite")
		default:
			names, features = append(names, known[at].name), append(features, known[at].feature)
		}
	}
	return names, nil
}

// mediaParams leave as they are the features that the settings do not name.
func (s Settings) mediaParams() cdp.Params {
	kind, features := "", []cdp.Params{{"name": "prefers-color-scheme", "value": s.ColorScheme}}
	for _, each := range media() {
		switch {
		case !slices.Contains(s.Media, each.name):
		case each.feature == "":
			kind = each.value
		default:
			features = append(features, cdp.Params{"name": each.feature, "value": each.value})
		}
	}
	return cdp.Params{"media": kind, "features": features}
}
