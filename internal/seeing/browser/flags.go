package browser

import "strings"

// withMouse is needed since headless reports none, which would switch off every rule under @media (hover: hover).
const withMouse = "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"

// withPlainHTTP replaces withMouse for generated pages. That they are served over https is our choice,
// and must not cost them the files that they load over http.
const withPlainHTTP = withMouse + ",allowRunningOfInsecureContent=true"

// commonFlags keep the browser quiet, quick and the same from one machine to the next. A test in
// package playwright holds them against the switches that Playwright passes.
var commonFlags = []string{
	"--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check",
	// On Windows, Chrome under an elevated shell and Edge would start themselves again, without our pipe.
	"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch",

	// No work and no traffic of the browser's own.
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
	"--disable-extensions", "--disable-default-apps", "--disable-breakpad", "--disable-crash-reporter",
	"--disable-domain-reliability", "--disable-client-side-phishing-detection", "--no-pings",
	"--disable-component-extensions-with-background-pages", "--disable-field-trial-config",
	"--disable-edgeupdater", "--disable-updater-scheduler", "--no-service-autorun", "--metrics-recording-only",
	"--disable-stack-profiler", "--optimization-guide-performance-class=8",

	// No question that waits for a person.
	"--password-store=basic", "--use-mock-keychain", "--mute-audio", "--deny-permission-prompts",
	"--disable-prompt-on-repost", "--disable-search-engine-choice-screen", "--disable-infobars",

	// The same drawing everywhere, WebGL included.
	"--disable-gpu", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage", "--hide-scrollbars", "--force-color-profile=srgb", withMouse,

	// Every tab runs and takes input as if it were in front.
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--allow-pre-commit-input",
	"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--disable-hang-monitor",

	"--disable-features=" + strings.Join(disabledFeatures, ","),
	// With the second, a screenshot costs one drawing of the page and not two.
	"--enable-features=SkipListAccountsWithoutGaiaCookies,CDPScreenshotNewSurface",
	// Most code, axe's too, ends with its page before optimizing it has paid. Long loops are still optimized at once.
	"--js-flags=--max-opt=2 --max-old-space-size=1024 --invocation-count-for-maglev=50000",
}

var disabledFeatures = []string{
	// One renderer and its compiled code serve page after page.
	"RenderDocument", "BackForwardCache", "ProactivelySwapBrowsingInstance",
	// Sandboxed frames stay in their page's snapshot.
	"IsolateSandboxedIframes",
	// An app at an http address is not looked for at an https one.
	"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
	// Playwright has found these to go wrong in a browser that is driven.
	"AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose",
	"PaintHolding", "SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin",
	// Services of the browser's own.
	"Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication", "Prerender2", "NetworkTimeServiceQuerying",
	"LensOverlay", "AimEnabled", "PreconnectToSearch", "msForceBrowserSignIn", "msEdgeUpdateLaunchServicesPreferredVersion",
}

// offlineFlags close the ways out that request interception does not see: WebSocket, WebTransport,
// WebRTC, popups, workers and prefetch.
var offlineFlags = []string{
	"--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--block-new-web-contents",
	"--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp",
}
