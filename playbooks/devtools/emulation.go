package devtools

import (
	"fmt"

	"tabwire/playbooks/draft"
)

// phone gives a viewport the layout and touch of a mobile device. A recording does not name its own.
const phone = "Pixel 8"

func (c *converter) setViewport(recorded event) (steps []draft.Step, reason string) {
	size := fmt.Sprintf("%.0fx%.0f", recorded.Width, recorded.Height)
	if scale := recorded.DeviceScaleFactor; scale > 0 && (scale != 1 || recorded.IsMobile) {
		size += fmt.Sprintf("@%g", scale)
	}
	step := draft.NewStep("emulate", "viewport", size)
	if recorded.IsMobile {
		step.Set("device", phone)
	} else if c.mobile {
		step.Set("device", "off")
	}
	switch c.mobile = recorded.IsMobile; {
	case recorded.HasTouch != recorded.IsMobile:
		reason = "touch is emulated on a mobile device, and only there"
	case recorded.IsLandscape && recorded.IsMobile:
		reason = "the page gets the size of a screen on its side, but not its orientation"
	}
	return []draft.Step{step}, reason
}

func (c *converter) setNetwork(recorded event) (steps []draft.Step) {
	offline := recorded.Download == 0 && recorded.Upload == 0
	if offline {
		steps = one("emulate", "offline", true)
	} else if c.offline {
		steps = one("emulate", "online", true)
	}
	throttled := !offline && (recorded.Download > 0 || recorded.Upload > 0 || recorded.Latency > 0)
	if throttled {
		steps = append(steps, one("emulate", "network", fmt.Sprintf("%gms,%s,%s", max(recorded.Latency, 0), rate(recorded.Download), rate(recorded.Upload)))...)
	} else if c.throttled {
		steps = append(steps, one("emulate", "network", "off")...)
	}
	c.offline, c.throttled = offline, throttled
	return steps
}

// rate words bytes a second. One that sets no limit becomes one that no network reaches.
func rate(bytes float64) string {
	if bytes <= 0 {
		return "100000mbps"
	}
	return fmt.Sprintf("%gkbps", bytes*8/1000)
}
