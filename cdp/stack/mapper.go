package stack

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// mapsWithin is all the time that one Mapper spends.
const mapsWithin = 3 * time.Second

// File is a script or a style sheet.
type File struct {
	Session *cdp.Session
	FrameID string // empty in a worker
	// URL is where it really came from, whatever a sourceURL comment says.
	URL    string
	MapURL string
	// Line and Column are where it starts in its document, from 0.
	Line, Column int
}

type script struct {
	File
	id      string
	endLine int
}

// Mapper maps places to their sources. It asks the browser for nothing until it is given one, and is for one moment:
// it does not learn of later scripts.
type Mapper struct {
	tab     *tab.Tab
	spent   time.Duration
	scripts map[*cdp.Session]map[string][]script // by the URL that stacks give them; nil if they could not be listed
	maps    map[File]*sourceMap                  // nil if it could not be read
}

// NewMapper returns one for a tab, its frames and its workers.
func NewMapper(t *tab.Tab) *Mapper {
	return &Mapper{tab: t, scripts: map[*cdp.Session]map[string][]script{}, maps: map[File]*sourceMap{}}
}

// Thrown gives the mapped stack of each Runtime.exceptionThrown event.
func Thrown(ctx context.Context, t *tab.Tab, events []cdp.Event) (stacks []Stack) {
	mapper := NewMapper(t)
	for _, event := range events {
		stacks = append(stacks, mapper.Map(ctx, t.SessionOf(event), OfException(event.Params.Get("exceptionDetails"))))
	}
	return stacks
}

// Map maps a stack of a session's scripts. A frame whose script has no source map stays as it is.
func (m *Mapper) Map(ctx context.Context, session *cdp.Session, frames Stack) Stack {
	mapped := make(Stack, len(frames))
	for i, frame := range frames {
		scripts := m.scriptsOf(ctx, session)
		if found := scriptAt(scripts[frame.address], frame); found != nil {
			frame = m.Locate(ctx, found.File, frame)
		}
		frame.Unmapped = frame.Unmapped || scripts == nil
		mapped[i] = frame
	}
	return mapped
}

// scriptAt picks among the scripts of one URL: a document's inline ones, and a module that was replaced while running.
func scriptAt(scripts []script, frame Frame) (found *script) {
	for i, each := range scripts {
		if each.id == frame.scriptID {
			return &scripts[i]
		}
		if frame.scriptID == "" && each.Line < frame.Line && frame.Line <= each.endLine+1 {
			found = &scripts[i]
		}
	}
	return found
}

// Locate maps a place in a file.
func (m *Mapper) Locate(ctx context.Context, file File, frame Frame) Frame {
	if file.MapURL == "" {
		return frame
	}
	parsed, known := m.maps[file]
	if !known {
		ctx, done := m.spend(ctx)
		parsed, _ = m.read(ctx, file)
		m.maps[file] = parsed
		done()
	}
	if frame.Unmapped = parsed == nil; frame.Unmapped {
		return frame
	}
	line, column := frame.Line-file.Line, frame.Column
	if line == 1 {
		column -= file.Column
	}
	original, ok := parsed.original(line, column)
	if !ok {
		return frame
	}
	original.Function, original.Library = frame.Function, original.Library || frame.Library
	return original
}

// AtOffset maps a place that is given in characters from the start of a script, as the Performance API gives it.
func (m *Mapper) AtOffset(ctx context.Context, session *cdp.Session, frame Frame, offset int) Frame {
	scripts := m.scriptsOf(ctx, session)[frame.address]
	if len(scripts) != 1 || offset < 0 || (offset == 0 && frame.Function == "") {
		return frame
	}
	asking, done := m.spend(ctx)
	// The call for a source overtakes those before it, so they are waited for.
	err := cdp.WaitAll(asking, session.Send("Debugger.enable", nil), session.Send("Debugger.setSkipAllPauses", cdp.Params{"skip": true}))
	var answer gjson.Result
	if err == nil {
		answer, err = session.Call(asking, "Debugger.getScriptSource", cdp.Params{"scriptId": scripts[0].id})
	}
	session.Send("Debugger.disable", nil)
	done()
	source := utf16.Encode([]rune(answer.Get("scriptSource").Str))
	if err != nil || offset > len(source) {
		return frame
	}
	frame.Line, frame.Column = scripts[0].Line+1, scripts[0].Column+1
	for _, unit := range source[:offset] {
		if frame.Column++; unit == '\n' {
			frame.Line, frame.Column = frame.Line+1, 1
		}
	}
	return m.Locate(ctx, scripts[0].File, frame)
}

func (m *Mapper) spend(ctx context.Context) (_ context.Context, done func()) {
	started := time.Now()
	ctx, cancel := context.WithTimeout(ctx, mapsWithin-m.spent)
	return ctx, func() {
		cancel()
		m.spent += time.Since(started)
	}
}

// scriptsOf has the debugger list the scripts that ran, which a file on the server may no longer be. It is switched off
// by the very next message, so that no debugger statement can hold the page.
func (m *Mapper) scriptsOf(ctx context.Context, session *cdp.Session) map[string][]script {
	if scripts, known := m.scripts[session]; known || session == nil {
		return scripts
	}
	ctx, done := m.spend(ctx)
	defer done()
	var mu sync.Mutex
	var parsed []gjson.Result
	defer session.Listen(func(event cdp.Event) {
		if event.SessionID == session.ID() && event.Method == "Debugger.scriptParsed" {
			mu.Lock()
			defer mu.Unlock()
			parsed = append(parsed, event.Params)
		}
	})()
	if m.scripts[session] = nil; cdp.WaitAll(ctx, session.Send("Debugger.enable", nil), session.Send("Debugger.disable", nil)) != nil {
		return nil
	}
	mu.Lock()
	defer mu.Unlock()
	scripts := map[string][]script{}
	for _, each := range parsed {
		member := each.Map()
		name := member["url"].Str
		found := script{id: member["scriptId"].Str, endLine: int(member["endLine"].Int()), File: File{
			Session: session, FrameID: member["executionContextAuxData"].Get("frameId").Str,
			URL: member["embedderName"].Str, MapURL: member["sourceMapURL"].Str,
		}}
		// Places in a script that names itself count from its own start.
		if !member["hasSourceURL"].Bool() {
			found.Line, found.Column = int(member["startLine"].Int()), int(member["startColumn"].Int())
		}
		scripts[name] = append(scripts[name], found)
	}
	m.scripts[session] = scripts
	return scripts
}

var errNotAsked = errors.New("the source map is not one to ask for")

// read has the browser fetch a map, with the tab's cookies and from its machine. A page must not steer that request
// to another host, and the browser holds it to no allow list.
func (m *Mapper) read(ctx context.Context, file File) (*sourceMap, error) {
	base, err := url.Parse(file.URL)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if data, isInline := strings.CutPrefix(file.MapURL, "data:"); isInline {
		text, err := inlineMap(data)
		if err != nil {
			return nil, err
		}
		return parseMap(text, base)
	}
	address, err := base.Parse(file.MapURL)
	if err != nil || !strings.HasPrefix(address.Scheme, "http") || address.Host != base.Host || m.tab.Restricted() || !policyAllows(ctx, file, address) {
		return nil, errNotAsked
	}
	params := cdp.Params{"url": address.String(), "options": cdp.Params{"disableCache": false, "includeCredentials": true}}
	if file.FrameID != "" {
		params["frameId"] = file.FrameID
	}
	answer, err := file.Session.Call(ctx, "Network.loadNetworkResource", params)
	if err != nil || !answer.Get("resource.success").Bool() {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	stream := file.Session.Stream(ctx, answer.Get("resource.stream").Str)
	defer stream.Close()
	text, err := io.ReadAll(io.LimitReader(stream, maxMapBytes+1))
	if err != nil || len(text) > maxMapBytes {
		return nil, cmp.Or(err, errTooLarge)
	}
	return parseMap(text, address)
}
