package emulate

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"tabwire/cdp/intercept"
)

const (
	maxSlowdown = 20
	maxLatency  = time.Minute
	kilobit     = 1000.0 / 8 // in bytes
)

// preset gives the figures that DevTools has under a name, in any letter case and spacing.
func preset(name string) (canonical string, throttle intercept.Throttle) {
	switch folded(name) {
	case "3g", "slow3g":
		return "3g", intercept.Throttle{Latency: 2000, Down: 400 * kilobit, Up: 400 * kilobit}
	case "slow4g", "fast3g":
		return "slow-4g", intercept.Throttle{Latency: 562.5, Down: 1440 * kilobit, Up: 675 * kilobit}
	case "4g", "fast4g":
		return "fast-4g", intercept.Throttle{Latency: 165, Down: 8100 * kilobit, Up: 1350 * kilobit}
	}
	return "", throttle
}

// ParseNetwork checks a preset's name, or a latency and rates as in 300ms,2mbps,500kbps.
func ParseNetwork(text string) (string, error) {
	if name, _ := preset(text); name != "" {
		return name, nil
	}
	spelled := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if throttleOf(spelled) == (intercept.Throttle{}) {
		return "", invalid(text, "a network", "write 3g, slow-4g or fast-4g, or a latency and the rates down and up, as in 300ms,2mbps,500kbps; --offline cuts it off")
	}
	return spelled, nil
}

// throttleOf is zero for what it cannot read.
func throttleOf(network string) intercept.Throttle {
	if name, throttle := preset(network); name != "" {
		return throttle
	}
	var throttle intercept.Throttle
	rates := []*float64{&throttle.Down, &throttle.Up}
	for i, part := range strings.Split(network, ",") {
		if latency, err := time.ParseDuration(part); i == 0 && err == nil && latency >= 0 && latency <= maxLatency {
			throttle.Latency = float64(latency.Microseconds()) / 1000
		} else if rate := bytesPerSecond(part); rate > 0 && len(rates) > 0 {
			*rates[0], rates = rate, rates[1:]
		} else {
			return intercept.Throttle{}
		}
	}
	return throttle
}

func bytesPerSecond(rate string) float64 {
	const most = 1e6
	for unit, size := range map[string]float64{"kbps": kilobit, "mbps": 1000 * kilobit} {
		digits, inUnit := strings.CutSuffix(rate, unit)
		if number, err := strconv.ParseFloat(digits, 64); inUnit && err == nil && number <= most {
			return number * size
		}
	}
	return 0
}

// ParseSlowdown reads how many times slower the processor is to be, as in 4 or 4x. It gives 0 for 1.
func ParseSlowdown(text string) (float64, error) {
	times, err := strconv.ParseFloat(strings.TrimRight(text, "xX× "), 64)
	if inRange := times >= 1 && times <= maxSlowdown; err != nil || !inRange {
		return 0, invalid(text, "a slowdown", fmt.Sprintf("write how many times slower, from 1 to %d; 4 is like a mid-range phone", maxSlowdown))
	}
	if times == 1 {
		return 0, nil
	}
	return times, nil
}
