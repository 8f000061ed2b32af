package emulate

import (
	"strings"
	"unicode"
)

// device is a phone or tablet. Its size is that of its screen, upright.
type device struct {
	name   string
	size   Size
	scale  float64
	system system
}

type system struct {
	userAgent string // VERSION stands for the browser's own
	platform  string // navigator.platform
}

func devices() []device {
	const safari = " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
	const chrome = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/VERSION.0.0.0 "
	iPhone := system{"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0" + safari, "iPhone"}
	iPad := system{"Mozilla/5.0 (iPad; CPU OS 18_0" + safari, "iPad"}
	android := system{chrome + "Mobile Safari/537.36", "Linux armv81"}
	return []device{
		{"iPhone SE", Size{375, 667}, 2, iPhone},
		{"iPhone 12", Size{390, 844}, 3, iPhone},
		{"iPhone 13", Size{390, 844}, 3, iPhone},
		{"iPhone 14", Size{390, 844}, 3, iPhone},
		{"iPhone 15", Size{393, 852}, 3, iPhone},
		{"iPhone 15 Pro", Size{393, 852}, 3, iPhone},
		{"iPhone 15 Pro Max", Size{430, 932}, 3, iPhone},
		{"iPhone 16", Size{393, 852}, 3, iPhone},
		{"iPhone 16 Pro", Size{402, 874}, 3, iPhone},
		{"iPhone 16 Pro Max", Size{440, 956}, 3, iPhone},
		{"iPad", Size{820, 1180}, 2, iPad},
		{"iPad Mini", Size{744, 1133}, 2, iPad},
		{"iPad Pro", Size{1024, 1366}, 2, iPad},
		{"Pixel 5", Size{393, 851}, 2.75, android},
		{"Pixel 7", Size{412, 915}, 2.625, android},
		{"Pixel 8", Size{412, 915}, 2.625, android},
		{"Galaxy S24", Size{360, 780}, 3, android},
	}
}

// deviceNamed returns the zero device for a name that it does not know.
func deviceNamed(name string) device {
	for _, each := range devices() {
		if folded(each.name) == folded(name) {
			return each
		}
	}
	return device{}
}

// ParseDevice returns a device's name, from any letter case and spacing.
func ParseDevice(text string) (string, error) {
	if found := deviceNamed(text); found.name != "" {
		return found.name, nil
	}
	var names []string
	for _, each := range devices() {
		names = append(names, each.name)
	}
	return "", invalid(text, "a known device", "use --viewport and --user-agent, or one of: "+strings.Join(names, ", "))
}

func folded(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
