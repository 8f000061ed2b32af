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

func (c *converter) setNetwork(recorded event) (steps []draft.Step, reason string) {
	offline := recorded.Download == 0 && recorded.Upload == 0
	if offline {
		steps = one("emulate", "offline", true)
	} else if c.offline {
		steps = one("emulate", "online", true)
	}
	if c.offline = offline; !offline && (recorded.Download > 0 || recorded.Upload > 0 || recorded.Latency > 0) {
		reason = "playbooks do not throttle the network"
	}
	return steps, reason
}
