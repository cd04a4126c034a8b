// Follows one action from its aim to what came of it. trial.go calls these, and sends the input in between.

/** The page as it was last reported. @type {Look | undefined} */
let lastLook;
/** The places that change with no action, as a clock's do. @type {Set<string>} */
const restless = new Set();
/** @type {Set<string>} */
const effects = new Set();
/** What the page's world has answered about a control. @type {Set<string>} */
const answers = new Set();
/** The places that were seen to change during an action. @type {Set<string>} */
const glimpsed = new Set();
/** @type {Found | undefined} */
let used;

/** @param {Event} event */
const detailOf = (event) => String(/** @type {CustomEvent} */ (event).detail);

/** Notes where a link leads. One to the top of the page, or to no element, leads nowhere. @param {Event} event */
function noteLink(event) {
  const link = event.composedPath().find((at) => at instanceof HTMLAnchorElement && at.hasAttribute("href"));
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || link.protocol === "javascript:") return;
  const address = link.getAttribute("href") ?? "";
  if (!address.startsWith("#")) {
    effects.add(link.hasAttribute("download") ? "download" : "link");
    event.preventDefault();
    return;
  }
  const id = decodeURIComponent(address.slice(1).replace(/%(?![0-9a-f]{2})/gi, "%25"));
  if (id === "top" || (id && (document.getElementById(id) || document.getElementsByName(id).length > 0))) effects.add("scroll");
}

if (isPage) {
  addEventListener("uiproof:effect", (event) => effects.add(detailOf(event)));
  addEventListener("uiproof:answer", (event) => answers.add(detailOf(event)));
  addEventListener("invalid", () => effects.add("invalid"), true);
  addEventListener("click", noteLink);
  addEventListener("click", (event) => {
    if (!(event.composedPath()[0] instanceof HTMLInputElement && /** @type {Element} */ (event.composedPath()[0]).matches("[type=file]"))) return;
    effects.add("picker");
    event.preventDefault();
  }, true);
  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (event.destination.sameDocument || !lastLook) return;
    effects.add(event.downloadRequest === null ? "navigation" : "download");
    event.preventDefault();
  });
}

/** Takes the page as it is for the one that the next action starts from. */
function beginMove() {
  dispatchEvent(new Event("uiproof:begin"));
  effects.clear();
  glimpsed.clear();
}

/** Scrolls to a control if need be, and says where to click it. @param {Element} element */
function aimFor(element) {
  let aim = pointOn(element);
  const scrolled = aim.obstacle !== undefined;
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (!aim.obstacle) break;
    bringIntoView(element, block);
    aim = pointOn(element);
  }
  return { ...aim, scrolled };
}

/**
 * Readies an action on a control of the last look, or with an index of -1 on none.
 * @param {{index: number}} move @returns {Aim & {scrolled?: boolean}}
 */
function aimMove({ index }) {
  used = lastLook?.found[index];
  answers.clear();
  beginMove();
  if (!used) return {};
  // A page may have drawn itself anew since.
  if (!used.element.isConnected) used = takeLook().found.find(({ place }) => place === used?.place);
  if (!used) return { obstacle: "it is gone" };
  controlOf(used.element).dispatchEvent(new Event("uiproof:ask", { composed: true }));
  return aimFor(used.element);
}

/** Starts from the page as scrolling has left it. */
function lookAgain() {
  lastLook = takeLook();
  beginMove();
  return used ? aimFor(used.element) : {};
}

function focusUsed() {
  const field = /** @type {HTMLInputElement | undefined} */ (used && controlOf(used.element));
  field?.focus({ preventScroll: true });
  field?.select?.();
}

/** Does what the browser's own popup would, which takes no input from outside. @param {{value: string}} choice */
function pickForUsed({ value }) {
  const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (used?.element);
  changeAsPicker(field, () => {
    if (field instanceof HTMLSelectElement) field.selectedIndex = Number(value);
    else field.value = value;
  });
}

function leaveField() {
  const field = /** @type {HTMLElement | undefined} */ (used?.element);
  if (field && focusedElement() === field) field.blur();
}

const leftover = /undefined|NaN|\bnull\b|\[object |Invalid Date|\{\{|\$\{/;

/**
 * Looks for a change that may soon pass. It reports whether that is one to stop at and check.
 * @param {{atOnce: boolean}} when
 */
function glance({ atOnce }) {
  if (!lastLook) return false;
  const [before, now] = [lastLook, takeLook()];
  const { texts, looks } = changesBetween(before, now, restless);
  // What changes by itself has had no time to, so a handler has changed it.
  if (atOnce && answers.has("heard") && changesBetween(before, now, new Set()).texts.some((place) => restless.has(place))) effects.add("flash");
  // The pointer is still on the control, so a style counts only if the markup has changed too.
  const rewritten = looks.filter((place) => before.entries.has(place) && before.entries.get(place)?.markup !== now.entries.get(place)?.markup);
  for (const place of [...texts, ...rewritten]) glimpsed.add(place);
  return texts.some((place) => leftover.test(now.entries.get(place)?.text ?? ""));
}

/** Takes what has changed since the last look for something that changes by itself. */
function noteRestless() {
  if (!lastLook) return;
  const { texts, looks } = changesBetween(lastLook, takeLook(), restless);
  for (const place of [...texts, ...looks]) restless.add(place);
}

/** Returns how far a change reaches, as the Go type Change. @param {Look} before @param {Look} after */
function reachOf(before, after) {
  const { texts, looks } = changesBetween(before, after, restless);
  for (const place of [...texts, ...looks]) glimpsed.delete(place);
  if (glimpsed.size > 0) effects.add("flash");
  if (texts.length > 0) return 3;
  /** @param {string} place @param {Found | undefined} control */
  const belongs = (place, control) => {
    // A label, or a list's item, that holds one control is drawn as a part of it.
    const wrapper = control?.element.parentElement?.matches("label, li") ? control.place.replace(/\/[^/]*$/, "") : control?.place;
    const label = /** @type {HTMLInputElement | undefined} */ (control?.element)?.labels?.[0];
    const beside = label && control?.element.nextElementSibling === label && place.startsWith(`${control.place.replace(/\/[^/]*$/, "")}/label`);
    return beside || `${place}/`.startsWith(`${wrapper}/`);
  };
  const kin = [...before.found, ...after.found].filter(({ path }) => path === used?.path);
  const others = looks.filter((place) => !belongs(place, used));
  if (others.some((place) => !kin.some((control) => belongs(place, control)))) return 3;
  return others.length > 0 ? 2 : looks.length > 0 ? 1 : 0;
}

/** Whether something lies over a control, or it cannot be scrolled to from under a layer. @param {Found} control @param {Found[]} layers */
function isCovered({ element, place }, layers) {
  const { left, top, right, bottom } = boxOf(element);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const hit = x >= 0 && y >= 0 && x < innerWidth && y < innerHeight && elementAt(x, y);
  if (layers.some((layer) => place.startsWith(`${layer.place}/`)) && !hit) return false;
  if (!hit) return !lineage(element).some((at) => getComputedStyle(at).position === "fixed");
  return !lineage(hit).includes(element) && controlOf(hit) !== controlOf(element);
}

/** Says which controls an open layer covers, and the place of that layer if it keeps a person from the page. @param {Look} look */
function overlayOf(look) {
  const layers = [...look.covers, ...look.panels];
  const covered = look.found.map((control) => layers.length > 0 && isCovered(control, layers));
  const corner = elementAt(2, innerHeight - 2);
  const blocks = (/** @type {Found} */ layer) => layer.element.matches(":modal") || (corner !== null && lineage(corner).includes(layer.element) && look.covers.includes(layer));
  const reached = look.found.filter((_, i) => !covered[i]);
  const onlyPanel = look.panels.findLast((panel) => look.found.some(({ element }, i) => covered[i] && hasRoom(overlap(boxOf(element), screenArea()))) && reached.every(({ place }) => place.startsWith(`${panel.place}/`)));
  const overlay = layers.findLast(blocks) ?? onlyPanel;
  return { covered: overlay ? covered : covered.map(() => false), overlay: overlay?.place ?? "" };
}

/** Reports the page as it is now, and what the last action did, as the Go type Sight. */
function takeSight() {
  const [before, look] = [lastLook, takeLook()];
  const active = focusedElement();
  const isOwn = !used || lineage(active).includes(used.element) || lineage(used.element).some((at) => at === active) || active === controlOf(used.element);
  if (!isOwn && used?.element.isConnected) effects.add("focus");
  const { covered, overlay } = overlayOf(look);
  const change = before ? reachOf(before, look) : 0;
  lastLook = look;
  return {
    controls: look.found.map(({ element, kind, place, path }, i) => {
      const form = /** @type {HTMLInputElement} */ (controlOf(element)).form;
      return { ...describeControl(element, kind), place, path, covered: covered[i], form: form ? `${look.forms.get(form)}/` : "" };
    }),
    lines: [...look.entries].filter(([place, { text }]) => text && !restless.has(place)).map(([place, { text, after }]) => ({ place, text, after })),
    change,
    effects: [...effects],
    heard: answers.has("heard"),
    hearsKeys: answers.has("keys"),
    overlay,
    panel: look.panels.at(-1)?.place ?? overlay,
    elements: look.entries.size + look.unlisted,
    unlisted: look.unlisted,
    frames: look.frames,
    canvas: look.canvas,
  };
}

/** The open dialog, or else the fixed boxes that hold what can be used over a cover. */
function openPanels() {
  const look = /** @type {Look} */ (lastLook);
  const dialog = look.panels.at(-1);
  if (dialog) return [dialog.element];
  const { covered } = overlayOf(look);
  const boxes = look.found.flatMap(({ element }, i) => (covered[i] ? [] : (lineage(element).findLast((at) => getComputedStyle(at).position === "fixed") ?? [])));
  return [...new Set([...look.covers.map(({ element }) => element), ...boxes])];
}

/** Marks the open panel for the checks, or takes the mark off. @param {{attribute: string, on: boolean}} mark */
function markPanels({ attribute, on }) {
  for (const panel of openPanels()) panel.toggleAttribute(attribute, on);
}

/** @param {{index: number}} which */
function targetAt({ index }) {
  const control = lastLook?.found[index];
  return control && targetFor(control.element);
}

/** Brings a place of the page into the window, and says where that then is. @param {{x: number, y: number, w: number, h: number} | null} box */
function showPlace(box) {
  if (box && (box.y < scrollY || box.y + box.h > scrollY + innerHeight)) scrollTo({ top: box.y + box.h / 2 - innerHeight / 2, behavior: "instant" });
  return { x: scrollX, y: scrollY };
}

/** The box on the page of an element of the last look, brought into the window. @param {string} place */
function boxAt(place) {
  const element = lastLook?.entries.get(place)?.element;
  if (!element) return undefined;
  aimFor(element);
  const { x, y, width, height } = boxOf(element);
  return { x: x + scrollX, y: y + scrollY, w: width, h: height };
}
