package traffic

import (
	"context"
	"fmt"

	"tabwire/cdp"
)

func (r *Recorder) wantsBody(h *hop) bool {
	return r.options.Bodies != nil && r.options.Bodies(&h.Exchange)
}

// askForBody asks at once, as the browser keeps bodies only for a while. The caller holds mu.
func (r *Recorder) askForBody(h *hop) {
	switch {
	case !h.kept || h.body != nil || !r.wantsBody(h):
	case h.decoded > maxBodyBytes:
		h.BodyMissing = fmt.Sprintf("it is over %d MB", maxBodyBytes>>20)
	case r.bodyBytes+h.decoded > maxTotalBytes:
		h.BodyMissing = fmt.Sprintf("the bodies together are over %d MB", maxTotalBytes>>20)
	default:
		r.bodyBytes += h.decoded
		h.body = h.session.Send("Network.getResponseBody", cdp.Params{"requestId": h.id})
	}
}

func (h *hop) collect(ctx context.Context) {
	if h.postData != nil {
		posted, _ := h.postData.Wait(ctx)
		if h.RequestBody = posted.Get("postData").Str; posted.Get("base64Encoded").Bool() {
			h.RequestBody = "(binary)"
		}
	}
	if h.stream != nil {
		h.collectStream(ctx)
	}
	if h.body == nil {
		return
	}
	body, err := h.body.Wait(ctx)
	if h.ResponseBody, h.Binary = body.Get("body").Str, body.Get("base64Encoded").Bool(); err != nil {
		h.BodyMissing = "the browser did not keep it"
	}
}
