package e2e

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/share"
	"tabwire/e2e/harness"
	"tabwire/internal/home"
	"tabwire/refs/script"
)

// sharedShop is a browser with two tabs, of which the shop is shared and the bank is not.
type sharedShop struct {
	site       *harness.Site
	browser    *harness.Browser
	cli        *harness.CLI
	shop, bank harness.Tab
	socket     string
}

// privateWord is in the bank's address, title and cookie.
const privateWord = "hush7"

func shareShop(t *testing.T, flags ...string) sharedShop {
	s := sharedShop{site: harness.NewSite(t, ""), browser: harness.Headless(t)}
	s.site.Page("bank.html", `<title>`+privateWord+`</title><script>document.cookie = "bank=`+privateWord+`; SameSite=None; Secure"</script>`)
	s.bank = s.browser.OpenTab(t, s.site.OtherURL+"/bank.html?"+privateWord)
	s.shop = s.browser.OpenTab(t, s.site.Page("shop.html", `<script src="/_/note.js"></script><button onclick="note('bought')">Buy</button>
		<script>document.cookie = "shop=mine"</script>`))
	s.cli = harness.NewCLI(t, s.browser)
	harness.StartShare(t, s.cli.Command(append([]string{"share", "-m", "shop.html"}, flags...)...)).Await(t, "sharing 1 tab")
	s.cli.Env = append(s.cli.Env, "TABWIRE_CDP=shared")
	found, _, err := share.Find(home.Dir(s.cli.Home))
	if err != nil {
		t.Fatal(err)
	}
	s.socket = found.Socket
	return s
}

// rawClient speaks the protocol to a share, with none of a command's own restraint.
type rawClient struct {
	t      *testing.T
	socket *websocket.Conn
	lastID int64
	heard  []gjson.Result
}

func (s sharedShop) dial(t *testing.T, path string) (*rawClient, error) {
	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", s.socket) }
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}}}
	socket, _, err := websocket.Dial(t.Context(), "ws://localhost/devtools/"+path, options) //nolint:bodyclose // Dial owns the body.
	if err == nil {
		socket.SetReadLimit(-1)
		t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return &rawClient{t: t, socket: socket}, err
}

func (s sharedShop) connect(t *testing.T, path string) *rawClient {
	client, err := s.dial(t, path)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// send returns the whole answer.
func (c *rawClient) send(sessionID, method string, params cdp.Params) gjson.Result {
	c.t.Helper()
	c.lastID++
	if err := wsjson.Write(c.t.Context(), c.socket, cdp.Params{"id": c.lastID, "sessionId": sessionID, "method": method, "params": params}); err != nil {
		c.t.Fatal(err)
	}
	return c.await(func(message gjson.Result) bool { return message.Get("id").Int() == c.lastID })
}

func (c *rawClient) await(wanted func(gjson.Result) bool) gjson.Result {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), harness.Timeout)
	defer cancel()
	for {
		if at := slices.IndexFunc(c.heard, wanted); at >= 0 {
			return c.heard[at]
		}
		_, message, err := c.socket.Read(ctx)
		if err != nil {
			c.t.Fatal(err)
		}
		c.heard = append(c.heard, gjson.ParseBytes(message))
	}
}

func (c *rawClient) must(method string, params cdp.Params) gjson.Result {
	c.t.Helper()
	if params == nil {
		params = cdp.Params{}
	}
	answer := c.send("", method, params)
	if answer.Get("error").Exists() {
		c.t.Fatalf("%s: %s", method, answer.Raw)
	}
	return answer.Get("result")
}

func (c *rawClient) refused(method string, params cdp.Params) {
	c.t.Helper()
	if answer := c.send("", method, params); !answer.Get("error").Exists() {
		c.t.Errorf("%s %v passed: %.300s", method, params, answer.Raw)
	}
}

func TestShareKeepsOtherTabsToItself(t *testing.T) {
	t.Parallel()
	s := shareShop(t)
	if info, err := os.Stat(filepath.Dir(s.socket)); err != nil || (runtime.GOOS != "windows" && info.Mode().Perm() != home.FolderMode) {
		t.Errorf("the socket's folder: %v, %v", info, err)
	}
	if _, err := s.dial(t, "page/"+s.bank.ID); err == nil {
		t.Error("the bank's socket opened")
	}
	browser, page := s.connect(t, "browser"), s.connect(t, "page/"+s.shop.ID)
	everything := []cdp.Params{{}}
	for _, client := range []*rawClient{browser, page} {
		if listed := client.must("Target.getTargets", cdp.Params{"filter": everything}); !strings.Contains(listed.Raw, s.shop.ID) {
			t.Errorf("the shop is not listed: %s", listed.Raw)
		}
		if cookies := client.must("Storage.getCookies", nil); cookies.Get("cookies.#.name").Raw != `["shop"]` {
			t.Errorf("cookies: %s", cookies.Raw)
		}
		client.must("Target.setDiscoverTargets", cdp.Params{"discover": true, "filter": everything})
		for _, method := range []string{"Target.attachToTarget", "Target.getTargetInfo", "Target.activateTarget", "Target.closeTarget",
			"Target.autoAttachRelated", "Target.exposeDevToolsProtocol", "Browser.getWindowForTarget"} {
			client.refused(method, cdp.Params{"targetId": s.bank.ID, "flatten": true, "waitForDebuggerOnStart": false})
		}
		client.refused("Target.attachToTarget", cdp.Params{"targetId": s.shop.ID})
		client.refused("Target.createTarget", cdp.Params{"url": "chrome://inspect"})
		client.refused("Browser.setDownloadBehavior", cdp.Params{"behavior": "allow", "downloadPath": s.cli.Dir})
		client.refused("Browser.setPermission", cdp.Params{"permission": cdp.Params{"name": "geolocation"}, "setting": "granted"})
		client.refused("Storage.clearCookies", cdp.Params{})
		client.refused("Browser.close", cdp.Params{})
	}
	page.must("Network.getAllCookies", nil)
	page.refused("Network.getCookies", cdp.Params{"urls": []string{s.site.OtherURL}})
	page.refused("Network.deleteCookies", cdp.Params{"name": "bank", "domain": "localhost"})
	page.refused("DOMStorage.getDOMStorageItems", cdp.Params{"storageId": cdp.Params{"securityOrigin": s.site.OtherURL, "isLocalStorage": true}})

	// One client's session is of no use to another.
	session := browser.must("Target.attachToTarget", cdp.Params{"targetId": s.shop.ID, "flatten": true}).Get("sessionId").Str
	if own, others := browser.send(session, "Page.enable", cdp.Params{}), page.send(session, "Page.enable", cdp.Params{}); own.Get("error").Exists() || !others.Get("error").Exists() {
		t.Errorf("its own client got %s, and the other %s", own.Raw, others.Raw)
	}
	s.connect(t, "browser").refused("Target.detachFromTarget", cdp.Params{"sessionId": session})

	// While a client holds every new tab and request, the person opens a tab and downloads a file.
	browser.must("Target.setAutoAttach", cdp.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
	browser.must("Fetch.enable", cdp.Params{"patterns": []cdp.Params{{"resourceType": "Document"}}})
	browser.must("Browser.setDownloadBehavior", cdp.Params{"behavior": "default", "eventsEnabled": true})
	later := s.browser.OpenTab(t, s.site.OtherURL+"/bank.html?later")
	later.Eval(t, `location = "/_/ok?_header=Content-Disposition:attachment%3Bfilename=`+privateWord+`.txt"`)
	harness.Eventually(t, "the person's download", func() bool {
		_, err := os.Stat(filepath.Join(s.browser.Downloads, privateWord+".txt"))
		return err == nil
	})

	// The shop asks the bank for something, and the browser weighs the bank's cookie for that.
	page.must("Network.enable", nil)
	page.must("Runtime.evaluate", cdp.Params{"expression": `fetch("` + s.site.OtherURL + `/_/ok", {mode: "no-cors", credentials: "include"})`, "awaitPromise": true})
	page.await(func(message gjson.Result) bool {
		return message.Get("method").Str == "Network.requestWillBeSentExtraInfo"
	})

	browser.must("Browser.getVersion", nil)
	for _, message := range slices.Concat(browser.heard, page.heard) {
		if slices.ContainsFunc([]string{privateWord, s.bank.ID, later.ID}, func(word string) bool { return strings.Contains(message.Raw, word) }) {
			t.Errorf("a client was told %.400s", message.Raw)
		}
	}
}

func TestReadOnlyShareHoldsAgainstAnyClient(t *testing.T) {
	t.Parallel()
	s := shareShop(t, "--read-only")
	page := s.connect(t, "page/"+s.shop.ID)
	const buy = `document.querySelector("button").click()`
	page.refused("Input.dispatchMouseEvent", cdp.Params{"type": "mousePressed", "x": 20, "y": 20, "button": "left"})
	page.refused("Page.navigate", cdp.Params{"url": s.site.URL + "/_/ok"})
	page.refused("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": buy})
	page.refused("Target.closeTarget", cdp.Params{"targetId": s.shop.ID})

	world := page.must("Page.createIsolatedWorld", cdp.Params{"frameId": s.shop.ID}).Get("executionContextId").Int()
	for _, bundle := range []string{script.Core, "gesture", "query"} {
		page.must("Runtime.evaluate", cdp.Params{"expression": script.Bundle(bundle), "contextId": world})
	}
	dispatch := script.PageFunction("dispatch")
	for _, expression := range []string{buy, script.Bundle("query") + ";" + buy, "(" + dispatch + ")(" + buy + ")", "(" + dispatch + `)({"op":"core.facts"}),(` + buy + ")"} {
		page.refused("Runtime.evaluate", cdp.Params{"expression": expression, "contextId": world})
	}
	call := func(function string, argument cdp.Params) cdp.Params {
		return cdp.Params{"functionDeclaration": function, "executionContextId": world, "arguments": []cdp.Params{argument}, "awaitPromise": true}
	}
	if facts := page.must("Runtime.callFunctionOn", call(dispatch, cdp.Params{"value": cdp.Params{"op": "core.facts"}})); !strings.Contains(facts.Raw, "shop.html") {
		t.Errorf("an op that reads gave %s", facts.Raw)
	}
	page.refused("Runtime.callFunctionOn", call("() => "+buy, cdp.Params{"value": 1}))
	page.refused("Runtime.callFunctionOn", call(dispatch, cdp.Params{"unserializableValue": buy}))
	click := cdp.Params{"op": "gesture.clickByScript", "ref": 1}
	for _, request := range []cdp.Params{
		click, {"op": []string{"gesture.clickByScript"}}, {"op": "core.find", "args": cdp.Params{"then": click}},
		{"op": "query.storage", "args": cdp.Params{"verb": "clear"}},
		{"__proto__": cdp.Params{"op": "query.storage", "args": cdp.Params{"verb": "list"}}, "args": cdp.Params{"verb": "clear"}},
	} {
		page.refused("Runtime.callFunctionOn", call(dispatch, cdp.Params{"value": request}))
	}
	if notes := s.site.Notes(); len(notes) > 0 {
		t.Errorf("the page noted %q", notes)
	}
}

func TestShareUndoesAKilledCommand(t *testing.T) {
	t.Parallel()
	s := shareShop(t)
	const probe = `fetch("/_/ok").then((answer) => answer.text(), () => "blocked")`
	pipe := s.cli.Command("-m", "shop.html", "pipe")
	input, _ := pipe.StdinPipe()
	output, _ := pipe.StdoutPipe()
	if err := pipe.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Process.Kill() }()
	fmt.Fprintln(input, "route '**/_/ok' --abort\neval '1 + 41'")
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.HasSuffix(lines.Text(), " 42") {
			break
		}
	}

	// Another client sets up all else that a command can, and others work meanwhile.
	browser := s.connect(t, "browser")
	contextID := browser.must("Target.createBrowserContext", cdp.Params{"disposeOnDetach": true}).Get("browserContextId").Str
	browser.must("Target.createTarget", cdp.Params{"url": "about:blank", "browserContextId": contextID})
	session := browser.must("Target.attachToTarget", cdp.Params{"targetId": s.shop.ID, "flatten": true}).Get("sessionId").Str
	browser.send(session, "Emulation.setUserAgentOverride", cdp.Params{"userAgent": "emulated"})
	var commands sync.WaitGroup
	for range 3 {
		commands.Go(func() {
			if got := s.cli.Try("-m", "shop.html", "click", "button"); got.Exit != 0 {
				t.Errorf("beside others: %+v", got)
			}
		})
	}
	commands.Wait()
	browser.must("Fetch.enable", cdp.Params{"patterns": []cdp.Params{{"resourceType": "Document"}}})
	browser.must("Target.setAutoAttach", cdp.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
	state := func() string {
		contexts, _ := harness.Call(s.browser.Socket, "Target.getBrowserContexts", nil)
		return fmt.Sprint(s.shop.Eval(t, probe), " ", s.shop.Eval(t, `navigator.userAgent === "emulated"`), " ", strings.Contains(contexts.Raw, contextID))
	}
	if got := state(); got != "blocked true true" || len(s.site.TakeNotes()) != 3 {
		t.Fatalf("while they run: %s", got)
	}

	_ = pipe.Process.Kill()
	_ = pipe.Wait()
	_ = browser.socket.CloseNow()
	harness.Eventually(t, "all to be undone", func() bool { return state() == "ok false false" })
	// Nothing holds a shared tab's navigation, or a new one, any more.
	s.cli.Run("-m", "shop.html", "reload")
	s.cli.Run("new", s.site.URL+"/_/ok")
}
