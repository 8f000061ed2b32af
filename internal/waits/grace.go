package waits

import (
	"context"
	"time"
)

// Grace is how long a command has, after its deadline or an interrupt, to put the page back and say where things stand.
const Grace = time.Second

// WithGrace returns a context for that, which lasts for Grace whether or not ctx has ended.
func WithGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), Grace)
}
