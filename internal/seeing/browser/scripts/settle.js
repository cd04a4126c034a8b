// Runs in our isolated world, where the page's scripts can replace nothing. It has the steps by which
// settle.go brings the page to the state in which a patient person would find it.

/** @param {string | undefined} origin */
const framesView = (origin) => /^https:\/\/around\.page-\d+\.uiproof\.test$/.test(origin ?? "");
/** Whether this is the top document, or the view that is measured in its place. */
const isPage = window === top || framesView(location.ancestorOrigins[0]);

/** Every element, through open shadow roots and the frames that we may enter. */
function allElements() {
  /** @type {Element[]} */
  const found = [];
  /** @param {ParentNode} root */
  const visit = (root) => {
    for (const element of root.querySelectorAll("*")) {
      found.push(element);
      const inner = element.localName === "iframe" ? /** @type {HTMLIFrameElement} */ (element).contentDocument : element.shadowRoot;
      if (inner) visit(inner);
    }
  };
  visit(document);
  return found;
}

const channel = new MessageChannel();
const nextTask = () =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });
const nextFrame = () => new Promise(requestAnimationFrame).then(nextTask);

/**
 * Ends every animation. Those without an end are taken off, so that each capture is the same.
 * @param {Element[]} elements
 */
function finishAnimations(elements) {
  const roots = new Set(elements.map((element) => /** @type {Document} */ (element.getRootNode())));
  let finished = false;
  for (const animation of [...roots].flatMap((root) => root.getAnimations())) {
    if (animation.playState !== "running") continue;
    const end = animation.effect?.getComputedTiming().endTime;
    if (typeof end === "number" && Number.isFinite(end) && animation.playbackRate !== 0) {
      animation.finish();
      finished = true;
    } else {
      animation.cancel();
    }
  }
  return finished;
}

/** Ends the animations, and reports whether any ended, which the page's scripts may be waiting for. */
function endAnimations() {
  return finishAnimations(allElements());
}

/** Lets the browser draw a frame, which is when it tells the page of sizes, sights and ended animations. */
async function showFrame() {
  if (!isPage) return endAnimations(); // it is drawn with the page, or not at all while out of sight
  endAnimations();
  await nextFrame();
  return endAnimations();
}

async function awaitFonts() {
  endAnimations();
  // `ready` also waits for the load event, which not every page gets.
  if (document.readyState === "complete") await document.fonts.ready;
  else await Promise.allSettled([...document.fonts].filter((font) => font.status === "loading").map((font) => font.loaded));
}

/** Lays out content that waits to be near the viewport, since a person can scroll to it. It returns the number of elements. */
function layOutAll() {
  const elements = allElements();
  for (const element of elements) {
    if (getComputedStyle(element).contentVisibility === "auto") {
      /** @type {HTMLElement} */ (element).style.setProperty("content-visibility", "visible", "important");
    }
  }
  return elements.length;
}

/**
 * Readies the settled page for measuring, and returns the number of its elements.
 * @param {{textScale: number}} options
 */
function prepare({ textScale }) {
  const root = document.documentElement;
  if (textScale && root) {
    const size = (parseFloat(getComputedStyle(root).fontSize) * textScale) / 100;
    root.style.setProperty("font-size", `${size}px`, "important");
  }
  const elements = layOutAll();
  if (textScale) endAnimations();
  window.scrollTo({ left: 0, top: 0, behavior: "instant" });
  return elements;
}
