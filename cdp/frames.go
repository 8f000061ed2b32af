package cdp

import (
	"strings"

	"github.com/tidwall/gjson"
)

// FramesFrom lists the frames in the result of Page.getFrameTree, parents first and siblings in their order.
func FramesFrom(result gjson.Result) (frames []gjson.Result) {
	for trees := result.Get("frameTree").Array(); len(trees) > 0; trees = trees[1:] {
		frames = append(frames, trees[0].Get("frame"))
		trees = append(trees, trees[0].Get("childFrames").Array()...)
	}
	return frames
}

// WithoutFragment is an address as a request has it. That of a frame or a download keeps its fragment.
func WithoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}
