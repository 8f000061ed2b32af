package cdp_test

import (
	"strconv"
	"testing"

	"tabwire/cdp"
	"tabwire/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestChromeIsReachedByAContainersName(t *testing.T) {
	browser := cdp.NamedBrowser("chrome:9222", "127.0.0.1:"+strconv.Itoa(harness.Headless(t).Port))
	defer browser.Close()
	id, err := browser.NewTab(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	session, err := browser.Attach(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	if info, err := session.Call(t.Context(), "Target.getTargetInfo", nil); err != nil || info.Get("targetInfo.targetId").Str != id || session.ID() != "" {
		t.Errorf("over its own socket, the tab says %s, %v", info, err)
	}
}
