package chromium

import "strings"

var disabledFeatures = []string{
	// Pages of the browser's own interface, which full Chromium would otherwise load for every window.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
	// A spare process belongs to one context, and contexts are never used twice.
	"SpareRendererForSitePerProcess",
	// These would load or restore pages without the requests that the origin rule inspects.
	"BackForwardCache", "Prerender2", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
	// Every navigation would get a new frame and compositor, which costs time and which no page can tell.
	"RenderDocument",
	// Input is dropped while the previous page's picture is held.
	"PaintHolding",
	// Services that call home or draw over the page.
	"Translate", "MediaRouter", "DialMediaRouteProvider", "OptimizationHints", "AutofillServerCommunication", "PasswordLeakDetection",
}

func flags(executable, profile string, options Options, root bool) []string {
	list := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window", "--no-first-run", "--no-default-browser-check",
		"--disable-features=" + strings.Join(disabledFeatures, ","),
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions", "--disable-default-apps",
		"--disable-component-extensions-with-background-pages", "--disable-client-side-phishing-detection", "--disable-breakpad",
		"--disable-field-trial-config", "--disable-search-engine-choice-screen", "--metrics-recording-only", "--no-service-autorun",
		"--password-store=basic", "--use-mock-keychain", "--enable-automation",
		// Several pages run at once, and each must behave as the one in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-popup-blocking", "--disable-prompt-on-repost",
		"--disable-back-forward-cache", "--allow-pre-commit-input",
		// Containers give /dev/shm 64 MB, which a few pages exhaust.
		"--disable-dev-shm-usage",
		"--force-color-profile=srgb", "--lang=en-US",
	}
	if options.Gate == "" {
		list = append(list, "--no-proxy-server")
	} else {
		// UDP would go round the gate. The headless shell and full Chromium each have their own flag for WebRTC's.
		list = append(list, "--proxy-server="+options.Gate, "--proxy-bypass-list=<-loopback>", "--disable-quic",
			"--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	if !options.Headed {
		// With no screen, Chromium would tell pages that there is no mouse.
		list = append(list, "--hide-scrollbars", "--mute-audio",
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
		if !IsHeadlessShell(executable) {
			list = append(list, "--headless")
		}
	}
	if root {
		// Chromium refuses to start its sandbox as root.
		list = append(list, "--no-sandbox")
	}
	return list
}
