// Reads a page as a whole: its facts, and an outline in the roles and names that targets use.

function pageFacts() {
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return {
    url: location.href,
    title: document.title,
    parsing: document.readyState === "loading" || (document.readyState === "interactive" && timing?.domContentLoadedEventEnd === 0),
    empty: !(document.body && renderedText(document.body).trim()) && !allElements().some((element) => element.matches("img, svg, canvas, video, iframe, input, button")),
    overflow: (document.documentElement?.scrollWidth ?? 0) - innerWidth,
  };
}

function pageMarkup() {
  const copy = /** @type {Element} */ (document.documentElement.cloneNode(true));
  for (const field of copy.querySelectorAll("input[type=password][value], input[type=hidden][value]")) field.setAttribute("value", "[hidden]");
  for (const tag of copy.querySelectorAll("meta[name*=csrf i], meta[name*=token i]")) tag.setAttribute("content", "[hidden]");
  return `<!doctype html>\n${copy.outerHTML}`;
}

/** @param {Element} element */
function statesOf(element) {
  const value = element.matches("input[type=checkbox], input[type=radio], input[type=submit], input[type=button]") ? "" : (editorText(editorAround(element)) ?? liveValue(element));
  const checked = checkedState(element);
  const testId = element.getAttribute("data-testid");
  return [
    value && `value=${element.matches("input[type=password]") ? "[hidden]" : JSON.stringify(value.slice(0, 200))}`,
    checked !== undefined && (checked ? "checked" : "unchecked"),
    element.matches(":disabled, [aria-disabled=true]") && "disabled",
    element.matches("option:checked, [aria-selected=true]") && "selected",
    element.matches("[aria-expanded=true], details[open] > summary") && "expanded",
    element.matches("[aria-pressed=true]") && "pressed",
    element.matches("[aria-invalid=true], :user-invalid") && "invalid",
    element !== document.body && isFocused(element) && "focused",
    testId && `test_id=${JSON.stringify(testId)}`,
  ].filter(Boolean);
}

/** One entry for each element with a role and each piece of text, indented by what it lies in. */
function pageOutline() {
  /** @type {Map<Node, {indent: string, element?: string, text?: string, frame?: number}>} */
  const entries = new Map();
  listFrames();
  /** @param {Node} node @param {string} indent @param {string} said what the line above has told already */
  const visit = (node, indent, said) => {
    if (node instanceof Text) {
      const text = collapse(node.data);
      if (text && !said.includes(text) && node.parentElement?.localName !== "textarea") entries.set(node, { indent, text });
      return;
    }
    if (!(node instanceof Element) || node.getAttribute("aria-hidden") === "true" || getComputedStyle(node).display === "none") return;
    const role = roleOf(node).replace(/^(generic|paragraph|rowgroup|document)$/, "");
    const states = statesOf(node);
    if (isRendered(node) && (role || states.length > 0)) {
      // The name of a row is all its cells, which follow.
      const name = role === "row" ? "" : nameOf(node).slice(0, 200);
      const element = [role || node.localName, name && JSON.stringify(name), ...states].filter(Boolean).join(" ");
      entries.set(node, { indent, element, frame: role === "iframe" && lastFrames.includes(node) ? lastFrames.indexOf(node) : undefined });
      [indent, said] = [`${indent}  `, name];
    }
    const children = node.matches("details:not([open])") ? node.querySelectorAll(":scope > summary") : renderedChildren(node);
    for (const child of children) visit(child, indent, said);
  };
  withAxeTree(() => visit(document.querySelector("dialog:modal") ?? document.body ?? document.documentElement, "", ""));
  pick([...entries.keys()]);
  return [...entries.values()];
}

/** Readies the page for measuring, and says where it was scrolled to. */
async function readyToMeasure() {
  const [x, y] = [scrollX, scrollY];
  startAxe();
  endAnimations();
  await Promise.race([document.fonts.ready, new Promise((resolve) => setTimeout(resolve, 1000))]);
  return { elements: prepare({ textScale: 0 }), x, y };
}

/**
 * Gives an origin its saved localStorage, once for each tab.
 * @param {{origin: string, localStorage: {name: string, value: string}[] | null}[] | null} saved
 */
function restoreStorage(saved) {
  const [items, mark] = [saved?.find(({ origin }) => origin === location.origin)?.localStorage, "uiproof-restored"];
  if (!items || sessionStorage.getItem(mark)) return;
  sessionStorage.setItem(mark, "1");
  for (const { name, value } of items) localStorage.setItem(name, value);
}
