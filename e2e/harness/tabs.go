package harness

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const blankURL = "about:blank"

// Tab is a page or a cross-site frame, reached without any of tabwire's code.
type Tab struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Title  string `json:"title"`
	URL    string `json:"url"`
	Socket string `json:"webSocketDebuggerUrl"`
}

// Tabs lists the open tabs, the last one opened or raised first.
func (b *Browser) Tabs(t T) []Tab {
	t.Helper()
	tabs, err := b.tabs()
	check(t, err)
	return tabs
}

// Tab returns the one tab or cross-site frame with this id, or whose URL contains the text.
// With no text, it returns the one tab that is not blank.
func (b *Browser) Tab(t T, text string) Tab {
	t.Helper()
	all, err := b.targets()
	check(t, err)
	found := slices.DeleteFunc(slices.Clone(all), func(tab Tab) bool {
		if text == "" {
			return tab.Type != "page" || tab.URL == blankURL
		}
		return (tab.Type != "page" && tab.Type != "iframe") || (tab.ID != text && !strings.Contains(tab.URL, text))
	})
	if len(found) != 1 {
		t.Fatalf("%d tabs match %q among %v", len(found), text, all)
	}
	return found[0]
}

// OpenTab opens a tab in front of the others, as the user would, and waits for its page to load.
func (b *Browser) OpenTab(t T, url string) Tab {
	t.Helper()
	created, err := Call(b.Socket, "Target.createTarget", map[string]any{"url": url})
	check(t, err)
	id := created.Get("targetId").String()
	_, err = Call(b.Socket, "Target.activateTarget", map[string]any{"targetId": id})
	check(t, err)
	tab := b.Tab(t, id)
	Eventually(t, url+" to load", func() bool {
		state, _ := tab.evaluate("document.readyState")
		address, _ := tab.evaluate("document.URL")
		again, _ := tab.evaluate("document.readyState")
		return state.String() == "complete" && again.String() == "complete" && (address.String() != blankURL || url == blankURL)
	})
	return b.Tab(t, id)
}

// CloseTab closes a tab as the user would, and waits until it is gone.
func (b *Browser) CloseTab(t T, tab Tab) {
	t.Helper()
	_, err := Call(b.Socket, "Target.closeTarget", map[string]any{"targetId": tab.ID})
	check(t, err)
	Eventually(t, "the tab to close", func() bool {
		return !slices.ContainsFunc(b.Tabs(t), func(open Tab) bool { return open.ID == tab.ID })
	})
}

// Eval runs script in the page's own world, awaits it and returns its value.
func (tab Tab) Eval(t T, script string) Reply {
	t.Helper()
	value, err := tab.evaluate(script)
	check(t, err)
	return value
}

func (tab Tab) evaluate(script string) (Reply, error) {
	reply, err := Call(tab.Socket, "Runtime.evaluate", map[string]any{"expression": script, "awaitPromise": true, "returnByValue": true})
	if thrown := reply.Get("exceptionDetails"); thrown.Exists() {
		err = fmt.Errorf("the script threw: %s", thrown.Get("exception.description"))
	}
	return reply.Get("result.value"), err
}

func (b *Browser) tabs() ([]Tab, error) {
	all, err := b.targets()
	return slices.DeleteFunc(all, func(tab Tab) bool { return tab.Type != "page" }), err
}

func (b *Browser) targets() ([]Tab, error) {
	response, err := (&http.Client{Timeout: Timeout}).Get(b.URL() + "/json/list")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var all []Tab
	err = json.NewDecoder(response.Body).Decode(&all)
	return all, err
}
