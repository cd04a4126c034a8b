// Runs in our isolated world. It keeps a generated page in its tab, and tells where it wanted to go.

/** Where the page tried to go by itself. It is kept from going. */
let leftFor = "";
if (isPage && location.protocol !== "about:") {
  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (event.destination.sameDocument) return;
    // A form stops the page's loading, which then ends only if its request is let out and answered.
    if (event.sourceElement?.localName !== "form" || !event.destination.url.startsWith("http")) event.preventDefault();
    if (event.downloadRequest === null) leftFor ||= event.destination.url;
  });
}

/**
 * Returns the address that the page left for, or would within some milliseconds, or "".
 * @param {number} within
 */
function destination(within) {
  // A refresh runs on the real clock, so it is judged by its delay and not by whether it has fired.
  const refresh = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content");
  if (!refresh) return leftFor;
  return parseFloat(refresh) * 1000 < within ? (/url\s*=\s*['"]?([^'"]+)/i.exec(refresh)?.[1] ?? location.href) : "";
}

// A generated page's window never changes its size. A screenshot beyond the viewport fires a resize
// all the same, at which many a page would clear its canvas.
if (isPage) addEventListener("resize", (event) => event.isTrusted && event.stopImmediatePropagation(), true);

/** Reports whether a script has written into a frame without closing it, which keeps the page from loading. */
function hasOpenFrame() {
  return [...document.querySelectorAll("iframe")].some((frame) => !frame.src && !frame.srcdoc && frame.contentDocument?.readyState === "loading");
}
