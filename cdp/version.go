package cdp

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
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

// SetHeadless spares Headless its questions, for a browser whose start is on record.
func (b *Browser) SetHeadless(headless bool) { b.headless.Store(&headless) }

// Headless reports whether the browser has no screen, and so no person to disturb or to ask.
func (b *Browser) Headless(ctx context.Context) (bool, error) {
	if known := b.headless.Load(); known != nil {
		return *known, nil
	}
	version, err := b.Version(ctx)
	if err != nil {
		return false, err
	}
	headless := version.IsHeadlessShell() || strings.Contains(version.UserAgent, "HeadlessChrome/")
	// Hosted browsers often wear a headed one's user agent. One that a person has approved does have a screen.
	if !headless && !b.Asks() {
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
