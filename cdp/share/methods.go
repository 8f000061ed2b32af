package share

import (
	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// effect is what a method can do, which is what --read-only goes by.
type effect int

const (
	unlisted effect = iota
	reads
	runsScript // read-only only if the script is one of tabwire's own that read
	changes
)

// rule is one row of the filter. A row with neither function is for a method that reaches only the target of its own
// session, and a client has sessions only on what is shared.
type rule struct {
	effect effect
	// check refuses parameters that reach further.
	check func(*call) error
	// answer takes out of a result what is not shared. After the browser's refusal it gets an empty one.
	answer func(*call, gjson.Result) string
}

// ruleFor is the whole filter for calls: a method that is not here is refused.
func ruleFor(method string) rule {
	switch method {
	// The session's own page.
	case "Audits.disable", "Audits.enable", "CSS.disable", "CSS.enable", "CSS.getMatchedStylesForNode",
		"DOM.describeNode", "DOM.disable", "DOM.enable", "DOM.getDocument", "DOM.requestNode", "DOM.resolveNode", "DOMDebugger.getEventListeners",
		"Debugger.disable", "Debugger.enable", "Debugger.getScriptSource", "Debugger.setSkipAllPauses", "Network.getSecurityIsolationStatus", "Network.streamResourceContent",
		"Profiler.disable", "Profiler.enable", "Profiler.start", "Profiler.stop", "WebMCP.enable",
		"Emulation.setFocusEmulationEnabled", "IO.close", "IO.read", "Inspector.enable", "Log.disable", "Log.enable",
		"Network.configureDurableMessages", "Network.disable", "Network.enable", "Network.getRequestPostData", "Network.getResponseBody",
		"Page.captureScreenshot", "Page.createIsolatedWorld", "Page.enable", "Page.getLayoutMetrics", "Page.getNavigationHistory",
		"Page.printToPDF", "Page.removeScriptToEvaluateOnNewDocument", "Page.screencastFrameAck", "Page.startScreencast", "Page.stopScreencast",
		"Runtime.disable", "Runtime.enable", "Runtime.getProperties", "Runtime.releaseObject", "Runtime.releaseObjectGroup", "Runtime.runIfWaitingForDebugger":
		return rule{effect: reads}
	case "Page.getFrameTree":
		return rule{effect: reads, answer: noteFrames}
	case "Page.addScriptToEvaluateOnNewDocument", "Runtime.callFunctionOn", "Runtime.evaluate":
		return rule{effect: runsScript}
	case "DOM.getFileInfo", "DOM.setFileInputFiles", "IO.resolveBlob", "Log.clear",
		"Emulation.clearDeviceMetricsOverride", "Emulation.clearGeolocationOverride", "Emulation.setDeviceMetricsOverride", "Emulation.setEmulatedMedia",
		"Emulation.setGeolocationOverride", "Emulation.setLocaleOverride", "Emulation.setTimezoneOverride", "Emulation.setTouchEmulationEnabled",
		"Emulation.setUserAgentOverride", "Emulation.setVisibleSize", "Input.insertText", "Input.setInterceptDrags",
		"Network.emulateNetworkConditions", "Network.emulateNetworkConditionsByRule", "Network.overrideNetworkState",
		"Network.setBypassServiceWorker", "Network.setCacheDisabled",
		"Page.handleJavaScriptDialog", "Page.navigateToHistoryEntry", "Page.reload", "Page.setInterceptFileChooserDialog",
		"Page.setPrerenderingAllowed", "Page.stopLoading", "Runtime.addBinding", "Runtime.discardConsoleEntries",
		"Emulation.setCPUThrottlingRate", "WebAuthn.addCredential", "WebAuthn.addVirtualAuthenticator", "WebAuthn.disable", "WebAuthn.enable",
		"WebMCP.cancelInvocation", "WebMCP.invokeTool", cdp.ActionMethod:
		return rule{effect: changes}
	case "Input.dispatchDragEvent", "Input.dispatchKeyEvent", "Input.dispatchMouseEvent", "Input.dispatchTouchEvent":
		return rule{effect: changes, check: noteInput}
	case "Page.navigate":
		return rule{effect: changes, check: webAddress}

	// Requests. On the browser's session these are every tab's, and events.go lets the others go on unseen.
	case "Fetch.disable", "Fetch.enable":
		return rule{effect: changes}
	case "Fetch.continueRequest", "Fetch.continueResponse", "Fetch.continueWithAuth", "Fetch.failRequest", "Fetch.fulfillRequest":
		return rule{effect: changes, check: announcedRequest}
	case "Network.loadNetworkResource":
		return rule{changes, allOf(webAddress, sharedSitesCredentials), answerWithoutCookies}

	// Cookies.
	case "Network.getAllCookies", "Storage.getCookies":
		return rule{reads, sharedContext, sharedCookies}
	case "Network.getCookies":
		return rule{reads, sharedSites, sharedCookies}
	case "Network.setCookie", "Network.setCookies":
		return rule{effect: changes, check: noteWrittenCookies}
	case "Network.deleteCookies":
		return rule{effect: changes, check: sharedCookie}

	// Targets. What these two switch on is filtered in events.go.
	case "Target.setAutoAttach":
		return rule{effect: reads, check: flatSession}
	case "Target.setDiscoverTargets":
		return rule{effect: reads, check: forgetAnnounced}
	case "Target.getTargets":
		return rule{effect: reads, answer: sharedTargets}
	case "Target.getTargetInfo":
		return rule{effect: reads, check: sharedTarget}
	case "Target.attachToTarget":
		return rule{effect: reads, check: allOf(flatSession, sharedTarget)}
	case "Target.attachToBrowserTarget":
		return rule{effect: reads}
	case "Target.detachFromTarget":
		return rule{effect: reads, check: ownSession}
	case "Target.activateTarget":
		return rule{changes, sharedOrFrontTab, noteRaised}
	case "Target.closeTarget":
		return rule{effect: changes, check: sharedTarget}
	case "Target.createTarget":
		return rule{changes, allOf(webAddress, sharedContext, expectTab), adoptTab}
	case "Target.getBrowserContexts":
		return rule{effect: reads, answer: sharedContexts}
	case "Target.createBrowserContext":
		return rule{effect: changes, answer: adoptContext}
	case "Target.disposeBrowserContext":
		return rule{effect: changes, check: ownContext}

	// The browser.
	case "Browser.getVersion":
		return rule{effect: reads}
	case "Browser.getWindowForTarget":
		return rule{reads, sharedOrFrontTab, noteWindow}
	case "Browser.setContentsSize":
		return rule{effect: changes, check: ownWindow}
	case "Browser.setPermission":
		return rule{effect: changes, check: allOf(sharedContext, permissionOfSharedSite)}
	case "Browser.setDownloadBehavior":
		return rule{effect: changes, check: allOf(sharedContext, usualDownloadFolder)}
	case "Tracing.end", "Tracing.start":
		return rule{effect: reads, check: everyTabShared}
	case "Browser.cancelDownload":
		return rule{effect: changes, check: sharedDownload}
	}
	return rule{}
}

func allOf(checks ...func(*call) error) func(*call) error {
	return func(c *call) error {
		for _, check := range checks {
			if err := check(c); err != nil {
				return err
			}
		}
		return nil
	}
}
