// The scripts of this folder run in our isolated world while a page's controls are tried. This one says
// which elements are controls, and describes them as the Go type Control.

const clickRoles = /^(button|link|tab|switch|checkbox|radio|option|treeitem|combobox|menuitem(checkbox|radio)?)$/;
/** Arrow keys move among these, so Tab need not reach each. */
const compositeRoles = /^(tab|radio|option|treeitem|gridcell|menuitem(checkbox|radio)?)$/;

/** The elements that the page's world has said to have a handler. */
let handling = new WeakSet();
addEventListener("uiproof:handles", (event) => handling.add(event.composedPath()[0]), true);

function listHandlers() {
  handling = new WeakSet();
  dispatchEvent(new Event("uiproof:list"));
}

/** @param {HTMLInputElement} input */
function kindOfInput(input) {
  if (/^(button|submit|reset|image|file)$/.test(input.type)) return "button";
  if (/^(checkbox|radio)$/.test(input.type)) return "toggle";
  return input.readOnly ? "" : /^(date|time|datetime-local|month|week|color|range)$/.test(input.type) ? "picker" : "text";
}

/** Whether an input is drawn too small to click, or not at all. @param {HTMLElement} input */
function standsBehindLabel(input) {
  const { width, height } = input.getBoundingClientRect();
  return width <= 1 || height <= 1 || !input.checkVisibility({ visibilityProperty: true }) || getComputedStyle(input).pointerEvents === "none";
}

/**
 * Returns how an element is used, or "" if it is no control. One that only looks like a control is a "guess".
 * @param {Element} element @param {boolean} pointed whether the pointer's shape changes over it
 */
function kindOf(element, pointed) {
  if (element instanceof HTMLInputElement) return standsBehindLabel(element) ? "" : kindOfInput(element);
  if (element instanceof HTMLLabelElement && element.control) {
    const { control } = element;
    return control instanceof HTMLInputElement && /^(checkbox|radio|file)$/.test(control.type) && standsBehindLabel(control) ? kindOfInput(control) : "";
  }
  if (element instanceof HTMLTextAreaElement) return element.readOnly ? "" : "text";
  if (element.localName === "select") return "select";
  if (element.matches("a[href]")) return "link";
  const role = element.getAttribute("role") ?? "";
  if (/^(switch|checkbox|radio)$/.test(role)) return "toggle";
  if (role === "slider") return "slider";
  if (element.matches("button, summary") || clickRoles.test(role)) return "button";
  const drawn = element instanceof SVGElement ? element.ownerSVGElement !== null : element.matches("canvas, html, body, form, dialog, option, video, audio");
  return !drawn && (pointed || handling.has(element)) ? "guess" : "";
}

/** @param {Element} label */
function labelText(label) {
  const own = [...label.childNodes].filter((node) => !(node instanceof Element && (node.matches("select, textarea, output") || node.querySelector("select, textarea"))));
  return own.map((node) => node.textContent).join(" ");
}

/** A name that is quick to find, and near to the accessible one. @param {Element} element */
function quickName(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  const root = /** @type {Document} */ (element.getRootNode());
  const cited = collapse(element.getAttribute("aria-labelledby")).split(" ").map((id) => root.getElementById(id)?.textContent ?? "");
  const content = element.matches("input, select, textarea") ? /^(button|submit|reset)$/.test(field.type) && field.value : shownText(element);
  const names = [cited.join(" "), element.getAttribute("aria-label"), field.labels?.[0] && labelText(field.labels[0]), content, element.getAttribute("title"),
    field.placeholder, element.querySelector("img[alt]")?.getAttribute("alt"), element.getAttribute("name"), element.id];
  return collapse(names.find((name) => name && collapse(name)) || "").slice(0, 60);
}

/** Words around a control that may tell what it is for. @param {Element} element */
function hintsOf(element) {
  const group = element.parentElement?.closest("fieldset, [role=group], [role=radiogroup], [role=search], search");
  const before = element.previousElementSibling?.matches("label, span, b, strong") ? element.previousElementSibling.textContent : "";
  const own = ["id", "name", "placeholder", "autocomplete", "inputmode"].map((name) => element.getAttribute(name));
  const around = [group?.getAttribute("aria-label"), group?.querySelector("legend")?.textContent, before];
  return collapse([...own, ...Object.keys(/** @type {HTMLElement} */ (element).dataset ?? {}), ...around].join(" ")).slice(0, 200);
}

/** Whether the keyboard can get to a control, or to something in or around it that may stand for it. @param {HTMLElement} element */
function isReachable(element) {
  /** @param {Element} at */
  const stops = (at) => /** @type {HTMLElement} */ (at).tabIndex >= 0 && !at.matches("a:not([href], [tabindex])") && at.checkVisibility({ visibilityProperty: true });
  if (stops(element) || [...element.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]")].some(stops)) return true;
  if (element.hasAttribute("tabindex") && [...(element.parentElement?.parentElement?.querySelectorAll("[tabindex='0']") ?? [])].some((other) => other.localName === element.localName)) return true;
  const inComposite = compositeRoles.test(element.getAttribute("role") ?? "") && (element.hasAttribute("tabindex") || element.role === "option");
  return inComposite || lineage(element).slice(1).some((at) => at.matches("[aria-activedescendant], [role=grid][tabindex], [role=listbox][tabindex]"));
}

/** @param {Element} element */
const isSelected = (element) =>
  element.matches(":checked, [aria-selected=true], [aria-checked=true], [aria-pressed=true], [aria-current]:not([aria-current=false]), .active, .selected, .current");

/** @param {Element} shown the element that is clicked @param {string} kind */
function describeControl(shown, kind) {
  const field = /** @type {HTMLInputElement} */ (controlOf(shown));
  const native = field.matches("button, summary, a[href], input, select, textarea");
  const select = shown instanceof HTMLSelectElement ? shown : undefined;
  const takesValue = /^(text|picker|select)$/.test(kind);
  return {
    kind,
    type: field.matches("input, button") ? field.type : field.localName,
    role: shown.getAttribute("role") ?? "",
    name: quickName(field),
    hints: hintsOf(field),
    native,
    reachable: isReachable(field),
    holds: kind === "guess" && shown.querySelector("a[href], button, input, select, textarea, [tabindex]") !== null,
    handles: handling.has(shown),
    disabled: isDisabled(field) || lineage(shown).some((at) => at.hasAttribute("inert")),
    selected: isSelected(field),
    group: field.type === "radio" ? field.name : "",
    required: field.required === true,
    value: takesValue ? (select ? String(select.selectedIndex) : field.value.slice(0, 2000)) : "",
    options: select
      ? [...select.options].slice(0, 200).map((option) => (option.matches(":disabled") || option.hidden ? "" : collapse(option.label)))
      : [...(field.list?.options ?? [])].slice(0, 200).map((option) => option.value),
    limits: takesValue ? Object.fromEntries(["min", "max", "step", "pattern", "placeholder", "maxlength", "minlength"].flatMap((name) => (field.getAttribute(name) ? [[name, field.getAttribute(name)]] : []))) : undefined,
  };
}

/**
 * Returns the simplest target by which a flow finds an element and no other, or nothing. It needs axe.
 * @param {Element} shown
 */
function targetFor(shown) {
  const element = controlOf(shown);
  const conventions = { matchCase: false, matchMarkup: false, matchHidden: false };
  return withAxeTree(() => {
    const [role, name, text] = [roleOf(element), nameOf(element), shownText(shown)];
    /** @type {Target[]} */
    const plain = [];
    if (role && name && !/^(generic|paragraph)$/.test(role)) plain.push({ role, name });
    if (name && element.matches("input, select, textarea")) plain.push({ label: name });
    if (text && !element.matches("select, textarea")) plain.push({ text });
    if (element.hasAttribute("data-testid")) plain.push({ test_id: element.getAttribute("data-testid") ?? "" });
    if (role) plain.push({ role });
    const found = plain.map((target) => {
      const matches = matchesOf(target, conventions);
      return { target, matches, at: matches.findIndex((match) => match === element || lineage(match).includes(shown)) };
    }).filter(({ at }) => at >= 0);
    const alone = found.find(({ matches }) => matches.length === 1);
    return alone?.target ?? (found[0] && { ...found[0].target, nth: found[0].at + 1 });
  });
}
