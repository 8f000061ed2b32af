package cdp

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// A browser that does not ask its owner has answered well before this.
const promptShowsAfter = 250 * time.Millisecond

// Browser reaches one browser. It connects to nothing until it is used, and is safe for concurrent use.
//
// It prefers /json and page sockets, which are quickest. Where they are refused, everything goes over the browser's
// own socket, and callers see no difference.
type Browser struct {
	Endpoint Endpoint
	// OnPrompt, if set, is called once the connection is seen to wait for a person's approval.
	OnPrompt func()

	client         *http.Client
	trace          Tracer
	socketOnly     atomic.Bool
	asks           atomic.Bool
	headless       atomic.Pointer[bool]
	version        atomic.Pointer[Version]
	lost           atomic.Pointer[fault.Error] // the first connection to be cut
	keepAliveEvery time.Duration

	mu       sync.Mutex // guards the fields below
	root     *dialling
	followed *Session // the session that tabOrder is kept up by
	tabOrder map[string]int
	held     *Session // the session that holds new tabs for setUps
	setUps   []NewTabSetup
}

// dialling is an attempt on the browser's own socket. It outlives the call that began it, so that a later step goes
// on waiting for the same approval.
type dialling struct {
	cancel  context.CancelFunc
	done    chan struct{}
	session *Session
	err     error
}

// NewBrowser prepares to reach the browser at endpoint. trace may be nil.
func NewBrowser(endpoint Endpoint, trace Tracer) *Browser {
	b := &Browser{Endpoint: endpoint, client: newClient(), trace: trace, keepAliveEvery: keepAliveEvery, tabOrder: map[string]int{}}
	if endpoint.IsShared() {
		b.client = endpoint.share.client()
		b.SetHeadless(endpoint.share.Headless)
	}
	// A gateway may start a browser for each request, whatever its path. Chrome's own address has no tokens.
	b.socketOnly.Store(endpoint.isSocket() || !endpoint.Plain())
	b.asks.Store(endpoint.asks)
	return b
}

// Attach connects to one target alone, so that no other tab's state can delay it.
func (b *Browser) Attach(ctx context.Context, targetID string) (*Session, error) {
	session, err := b.attach(ctx, targetID)
	if err == nil {
		session.targetID = targetID
	}
	return session, err
}

func (b *Browser) attach(ctx context.Context, targetID string) (*Session, error) {
	if b.socketOnly.Load() {
		return b.attachThroughBrowser(ctx, targetID)
	}
	session, err := b.dial(ctx, b.Endpoint.at("/devtools/page/"+targetID))
	if refused, ok := errors.AsType[*statusError](err); ok && refused.noTarget() {
		return nil, tabClosed()
	}
	if b.fallsBack(err) {
		return b.attachThroughBrowser(ctx, targetID)
	}
	return session, b.explain(err)
}

func (b *Browser) fallsBack(refused error) bool {
	if b.Endpoint.managed || !isStatusError(refused) {
		return false
	}
	b.socketOnly.Store(true)
	return true
}

func (b *Browser) attachThroughBrowser(ctx context.Context, targetID string) (*Session, error) {
	attached, err := b.Call(ctx, "Target.attachToTarget", Params{"targetId": targetID, "flatten": true})
	if Refused(err, "No target with given id") {
		return nil, tabClosed()
	}
	if err != nil {
		return nil, err
	}
	root, err := b.Session(ctx)
	if err != nil {
		return nil, err
	}
	if b.socketOnly.Load() {
		b.followTabs(root)
	}
	return root.Child(attached.Get("sessionId").Str), nil
}

// Session returns the browser's own session, which is dialled once.
func (b *Browser) Session(ctx context.Context) (*Session, error) {
	attempt := b.attempt()
	select {
	case <-attempt.done:
		return attempt.session, attempt.err
	case <-ctx.Done():
	}
	if b.asks.Load() && !errors.Is(ctx.Err(), context.Canceled) {
		return nil, fault.New("awaiting_approval", "nobody has allowed the connection in the browser").
			WithHint("run the command again and press Allow; --timeout 5m waits longer")
	}
	return nil, b.explain(ctx.Err())
}

// SeparateSession returns a further session on the browser, whose end undoes all that was set through it.
func (b *Browser) SeparateSession(ctx context.Context) (*Session, error) {
	root, err := b.Session(ctx)
	if err != nil {
		return nil, err
	}
	attached, err := root.Call(ctx, "Target.attachToBrowserTarget", nil)
	if err != nil {
		return nil, err
	}
	return root.Child(attached.Get("sessionId").Str), nil
}

// Asks reports whether a person must approve each connection.
func (b *Browser) Asks() bool { return b.asks.Load() }

// Connected reports whether the browser's own socket has been opened.
func (b *Browser) Connected() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.root != nil && isClosed(b.root.done) && b.root.err == nil
}

// attempt returns the dialling under way or done. One that failed is repeated, unless that would ask a person again, or
// could go on in another browser as if nothing had happened.
func (b *Browser) attempt() *dialling {
	b.mu.Lock()
	defer b.mu.Unlock()
	if known := b.root; known != nil && (b.asks.Load() || !isClosed(known.done) || (known.err == nil && (b.socketOnly.Load() || known.session.Err() == nil))) {
		return known
	}
	if lost := b.lost.Load(); lost != nil {
		refused := &dialling{done: make(chan struct{}), err: lost}
		close(refused.done)
		return refused
	}
	ctx, cancel := context.WithCancel(context.Background())
	attempt := &dialling{cancel: cancel, done: make(chan struct{})}
	b.root = attempt
	go func() {
		defer close(attempt.done)
		session, err := b.dialBrowser(ctx)
		attempt.session, attempt.err = session, b.explain(err)
	}()
	go b.announcePrompt(attempt)
	return attempt
}

func (b *Browser) announcePrompt(attempt *dialling) {
	for b.OnPrompt != nil {
		select {
		case <-attempt.done:
			return
		case <-time.After(promptShowsAfter):
			if b.asks.Load() {
				b.OnPrompt()
				return
			}
		}
	}
}

// Call makes one call on the browser's own session.
func (b *Browser) Call(ctx context.Context, method string, params any) (gjson.Result, error) {
	session, err := b.Session(ctx)
	if err != nil {
		return gjson.Result{}, err
	}
	result, err := session.Call(ctx, method, params)
	if fault.Is(err, "no_answer") {
		err = b.explain(ctx.Err())
	}
	return result, err
}

// Close ends the browser's own session. Sessions on page sockets are closed by their owners.
func (b *Browser) Close() {
	b.mu.Lock()
	attempt := b.root
	b.mu.Unlock()
	if attempt != nil {
		attempt.cancel()
		if <-attempt.done; attempt.err == nil {
			attempt.session.Close()
		}
	}
	b.client.CloseIdleConnections()
}
