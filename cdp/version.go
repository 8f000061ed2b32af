package cdp

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// OldestChromium is the oldest major version that tabwire has been run on.
const OldestChromium = 131

// Version is what a browser says of its build.
type Version struct {
	// Product is such as "Chrome/156.0.8078.73" or "HeadlessChrome/131.0.6778.0".
	Product   string
	UserAgent string
}

// VersionFrom reads the result of Browser.getVersion.
func VersionFrom(result gjson.Result) Version {
	return Version{Product: result.Get("product").Str, UserAgent: result.Get("userAgent").Str}
}

// Major is the Chromium version's first number, or 0 if the browser does not give it.
func (v Version) Major() int {
	_, number, _ := strings.Cut(v.Product, "/")
	first, _, _ := strings.Cut(number, ".")
	major, _ := strconv.Atoi(first)
	return major
}

// Before reports whether the browser is known to be older than a major version.
func (v Version) Before(major int) bool { return v.Major() != 0 && v.Major() < major }

// IsHeadlessShell tells the small build that has no windows at all, and none of Chrome's own features.
func (v Version) IsHeadlessShell() bool { return strings.HasPrefix(v.Product, "HeadlessChrome/") }

// Lacks is the error for something that this build cannot do, and a full Chromium can from some version on.
func (v Version) Lacks(ability string, since int) error {
	return fault.New("unsupported_browser", "this browser, %s, cannot %s", quote.Line(v.Product), ability).
		WithHint("use Chrome or Chromium %d or later; CHROME_PATH names the one to start", since)
}

// BlameBuild replaces an error that has no known cause, if the browser is too old or lacks a call that was made.
func (b *Browser) BlameBuild(ctx context.Context, failure error) error {
	lacksCall := Refused(failure, "wasn't found") && !fault.Is(failure, "unsupported_browser")
	if failure == nil || (!lacksCall && !fault.Is(fault.From(failure), "failed", "internal")) {
		return failure
	}
	version, err := b.Version(ctx)
	if err != nil || (!version.Before(OldestChromium) && !lacksCall) {
		return failure
	}
	return fault.New("unsupported_browser", "%w; the browser is %s", failure, quote.Line(version.Product)).
		WithHint("use a current Chrome or Chromium; the oldest that tabwire works with is %d", OldestChromium)
}

// Version asks the browser once for its build.
func (b *Browser) Version(ctx context.Context) (Version, error) {
	if known := b.version.Load(); known != nil {
		return *known, nil
	}
	result, err := b.Call(ctx, "Browser.getVersion", nil)
	version := VersionFrom(result)
	if err == nil {
		b.version.Store(&version)
	}
	return version, err
}

// SetHeadless spares Headless its questions, for a browser whose flags are on record.
func (b *Browser) SetHeadless(headless bool) { b.headless.Store(&headless) }

// Headless reports whether the browser has no screen, and so no person to disturb or to ask.
func (b *Browser) Headless(ctx context.Context) (bool, error) {
	known := b.headless.Load()
	if known != nil && *known {
		return true, nil
	}
	version, err := b.Version(ctx)
	if err != nil {
		return false, err
	}
	headless := version.IsHeadlessShell() || strings.Contains(version.UserAgent, "HeadlessChrome/")
	// Hosted browsers often wear a headed one's user agent. One that a person has approved does have a screen.
	if !headless && known == nil && !b.Asks() {
		system, err := b.Call(ctx, "SystemInfo.getInfo", nil)
		if err != nil && !Refused(err) {
			return false, err
		}
		headless = slices.ContainsFunc(strings.Fields(system.Get("commandLine").Str), func(flag string) bool {
			return flag == "--headless" || strings.HasPrefix(flag, "--headless=") || flag == "--ozone-platform=headless"
		})
	}
	b.SetHeadless(headless)
	return headless, nil
}
