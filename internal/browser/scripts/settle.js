// Runs in our isolated world, where the page's scripts can replace nothing. It brings the page to
// the state in which a patient person would find it.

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

/**
 * Puts a question to clock.js in the page and its frames, until one says yes.
 * @param {string} question
 * @param {number} [detail]
 * @param {Window} [view]
 * @returns {boolean}
 */
function ask(question, detail = 0, view = window) {
  let yes = false;
  try {
    yes = !view.performance.dispatchEvent(new CustomEvent(`uiproof:${question}`, { cancelable: true, detail }));
  } catch {
    return false; // a frame of another origin
  }
  for (let i = 0; i < view.length; i++) yes = ask(question, detail, view[i]) || yes;
  return yes;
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

/**
 * Scrolls through the page and back, for content that appears only once it is in view.
 * @param {() => boolean} inTime
 */
async function scrollThrough(inTime) {
  const panes = allElements().filter(
    (element) =>
      element === document.scrollingElement ||
      (element.scrollHeight > element.clientHeight + 50 && /auto|scroll/.test(getComputedStyle(element).overflowY)),
  );
  for (const pane of panes.slice(0, 4)) {
    const start = pane.scrollTop;
    for (let step = 0; step < 60 && inTime(); step++) {
      await nextFrame();
      ask("allow", 120);
      while (inTime() && ask("tick", 110)) await nextTask();
      const before = pane.scrollTop;
      pane.scrollBy({ top: pane.clientHeight * 0.7, behavior: "instant" });
      if (pane.scrollTop === before) break;
    }
    pane.scrollTo({ top: start, behavior: "instant" });
  }
}

/**
 * Runs the page's timers ahead until it is quiet.
 * @param {number} ahead milliseconds of the page's time that may pass
 * @param {number} budget real milliseconds that this may take
 * @returns {Promise<boolean>} whether the budget was enough
 */
async function runAhead(ahead, budget) {
  const deadline = performance.now() + budget;
  const inTime = () => performance.now() < deadline;
  let scrolls = 2;
  ask("allow", ahead);
  for (let round = 0, busy = true; busy && round < 8 && inTime(); round++) {
    busy = false;
    while (inTime()) {
      if (ask("loading")) {
        await new Promise((resolve) => setTimeout(resolve, 1));
      } else if (scrolls > 0 && ask("watching")) {
        scrolls--;
        await scrollThrough(inTime);
        ask("allow", ahead);
      } else if (ask("tick", Infinity)) {
        await nextTask();
      } else {
        break;
      }
    }
    finishAnimations(allElements());
    await nextFrame();
    busy = ask("tick", Infinity) || ask("loading") || finishAnimations(allElements());
  }
  return inTime();
}

/**
 * @param {{scripted: boolean, ahead: number, budget: number}} options
 * @returns {Promise<boolean>} whether the page came to rest in time
 */
async function settle({ scripted, ahead, budget }) {
  const settled = !scripted || (await runAhead(ahead, budget));
  const elements = allElements();
  finishAnimations(elements);
  await document.fonts.ready;
  ask("canvas");
  return settled;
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
  const elements = allElements();
  for (const element of elements) {
    // Such content is only laid out near the viewport, but a person can scroll to it.
    if (getComputedStyle(element).contentVisibility === "auto") {
      /** @type {HTMLElement} */ (element).style.setProperty("content-visibility", "visible", "important");
    }
  }
  if (textScale) finishAnimations(elements);
  window.scrollTo({ left: 0, top: 0, behavior: "instant" });
  return elements.length;
}
