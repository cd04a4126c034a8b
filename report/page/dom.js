/**
 * Fills an element. A string always becomes a text node, never markup.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) {
    if (Array.isArray(child)) fill(element, {}, child);
    else if (child) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Parameters<typeof fill>[1]} attributes
 * @param {Child[]} children
 */
function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Parameters<typeof fill>[1]} attributes @param {Child[]} children */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Advice in which backticks stand around code. @param {string} text */
function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));
}

/** Moves the focus to an element, and brings it to the middle of the window. @param {Element | null | undefined} target */
function centre(target) {
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "center" });
}

/** @param {string} word */
function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replace("-", " ");
}

/** @param {number} n @param {string} noun */
function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {number} share */
function percent(share) {
  return `${100 * share}%`;
}

/** The sign of a verdict, or of "warned". Its shape tells as much as its colour. @param {string} state */
function sign(state) {
  return h("span", { class: `sign ${state}`, role: "img", "aria-label": capital(state) });
}

/** @param {string} state @param {string} text */
function pill(state, text = capital(state)) {
  return h("span", { class: `pill ${state}` }, text);
}

/** A button. @param {string} text @param {() => void} pressed */
function action(text, pressed, look = "button") {
  const button = h("button", { type: "button", class: look }, text);
  button.addEventListener("click", pressed);
  return button;
}

/** @param {string} id @param {string} title @param {Child[]} children */
function section(id, title, ...children) {
  return h("section", { id, "aria-labelledby": `${id}-title` }, h("h2", { id: `${id}-title` }, title), children);
}

/** What builds the content of each disclosure that has not been opened. @type {WeakMap<Element, () => Child>} */
const unbuilt = new WeakMap();

/**
 * A disclosure whose content is built when it is first opened.
 * @param {Child} summary @param {() => Child} build @param {boolean} open
 */
function disclosure(summary, build, open = false) {
  const details = h("details", {}, h("summary", {}, summary));
  unbuilt.set(details, build);
  details.addEventListener("toggle", () => details.open && unfold(details));
  return open ? unfold(details) : details;
}

/** Opens a disclosure, with its content there at once. @param {HTMLDetailsElement} details */
function unfold(details) {
  const build = unbuilt.get(details);
  unbuilt.delete(details);
  details.open = true;
  return fill(details, {}, [build?.()]);
}

/**
 * A list that shows its first items, and more on request.
 * @template T
 * @param {string} name @param {T[]} items @param {number} step @param {(item: T, i: number) => Child} build
 */
function paged(name, items, step, build) {
  const list = h("ul", { class: name });
  const more = h("button", { class: "button more", type: "button" });
  const extend = (/** @type {number} */ by) => {
    const from = list.children.length;
    fill(list, {}, items.slice(from, from + by).map((item, i) => h("li", { tabindex: -1 }, build(item, from + i))));
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString("en")} left)`;
    more.hidden = list.children.length === items.length;
    return /** @type {HTMLElement | undefined} */ (list.children[from]);
  };
  extend(step);
  more.addEventListener("click", () => extend(Math.max(step, list.children.length))?.focus());
  return items.length > 0 && h("div", {}, list, more);
}

/** @param {(string | Said | undefined)[] | undefined} all @param {number} step */
function sentences(all = [], step = all.length) {
  const texts = all.flatMap((item) => (typeof item === "object" ? item.sentence : (item ?? [])));
  return paged("sentences", texts, step, (text) => text);
}

/**
 * A table whose first column heads the rows. On a phone each row becomes a block.
 * @param {string[]} header @param {Child[][]} rows @param {string} [name]
 */
function table(header, rows, name) {
  return h("table", { class: name },
    h("thead", {}, h("tr", {}, header.map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, rows.map(([first, ...rest]) =>
      h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell, i) => h("td", { "data-name": header[i + 1] }, h("div", {}, cell)))))));
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label @param {[value: string, content: Child][]} options @param {(value: string) => void} changed
 */
function choice(label, options, changed) {
  const buttons = options.map(([value, content]) => h("button", { type: "button", value }, content));
  const choose = (/** @type {string} */ value) => {
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === value));
    changed(value);
  };
  for (const button of buttons) button.addEventListener("click", () => choose(button.value));
  return { element: h("div", { class: "choice", role: "group", "aria-label": label }, buttons), choose };
}
