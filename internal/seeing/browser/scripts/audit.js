// Runs axe-core in our isolated world and keeps only what a capture holds.

// axe ends each of its hundred rules with a timer of no delay, which would cost a task each. In a frame
// whose sandbox forbids scripts no timer fires at all, and axe would wait without end.
const browserTimeout = setTimeout;
const hasTimers = window === top || !matchMedia("(scripting: none)").matches;
/** @type {any} */ (window).setTimeout = (/** @type {() => void} */ callback, delay = 0) => {
  if (delay > 0) return hasTimers ? browserTimeout(callback, delay) : 0;
  Promise.resolve().then(() => callback());
  return 0;
};

/**
 * Returns the items of long lists that are built like many before them, unless the rest of the page refers to them.
 * @param {number} alike how many items of one build are kept in each list
 */
function repeats(alike) {
  /** @type {Element[]} */
  const items = [];
  /** The words in the attributes of all other elements, which may be ids. @type {Set<string>} */
  const named = new Set();
  /** @param {Element} parent */
  const visit = (parent) => {
    for (const { value } of parent.attributes) for (const word of value.split(/[\s#]+/)) named.add(word);
    /** @type {Map<string, number>} */
    const seen = new Map();
    const long = parent.childElementCount > alike;
    for (const child of parent.children) {
      const build = (long ? partsOf(child) : []).map((part) => `${part.localName}.${part.classList}[${part.getAttributeNames()}]${!!part.textContent}`).join();
      seen.set(build, (seen.get(build) ?? 0) + 1);
      if (long && Number(seen.get(build)) > alike) items.push(child);
      else visit(child);
    }
  };
  visit(document.documentElement);
  return items.filter((item) => !partsOf(item).some(({ id }) => id && named.has(id)));
}

/** @param {Element} item */
function partsOf(item) {
  return [item, ...item.querySelectorAll("*")];
}

/**
 * Takes elements off the page, and returns a function that puts them back. axe's own way to exclude them takes quadratic time.
 * An empty template holds each place, so that the selectors of the others stay true.
 * @param {Element[]} items
 */
function takeOut(items) {
  const holders = items.map((item) => {
    const holder = document.createElement("template");
    item.replaceWith(holder);
    return holder;
  });
  return () => {
    for (const [i, holder] of holders.entries()) holder.replaceWith(items[i]);
  };
}

/** The number of elements that an audit leaves out. @param {number} alike */
function countRepeats(alike) {
  return repeats(alike).reduce((sum, item) => sum + partsOf(item).length, 0);
}

/**
 * @param {{tags: string[] | null, disable: string[] | null, keep: number, within: string, alike: number}} options alike is 0 to leave nothing out
 */
async function audit({ tags, disable, keep, within, alike }) {
  const restore = takeOut(alike ? repeats(alike) : []);
  const found = await axe.run(within ? allElements().filter((element) => element.matches(within)) : document, {
    iframes: !within,
    ...(tags?.length ? { runOnly: { type: "tag", values: tags } } : {}),
    rules: Object.fromEntries((disable ?? []).map((id) => [id, { enabled: false }])),
    resultTypes: ["violations", "incomplete"],
    elementRef: true,
    // Preloading waits 10 s for each media file that cannot load.
    preload: false,
  }).finally(restore);
  /** @param {import("axe-core").Result} rule */
  const brief = (rule) => ({
    id: rule.id,
    help: rule.help,
    helpUrl: rule.helpUrl.replace(/\?.*/, ""),
    count: rule.nodes.length,
    elements: rule.nodes.slice(0, keep).map((node) => {
      const box = node.element?.ownerDocument === document ? node.element.getBoundingClientRect() : new DOMRect();
      return {
        selector: node.target.flat().join(" >>> "),
        html: node.html,
        impact: node.impact ?? rule.impact,
        summary: node.failureSummary ?? "",
        box: { x: box.x + scrollX, y: box.y + scrollY, w: box.width, h: box.height },
      };
    }),
  });
  return { violations: found.violations.map(brief), incomplete: found.incomplete.map(brief) };
}
