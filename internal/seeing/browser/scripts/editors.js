// Knows code editors, which draw their text themselves and take input through an element that is often out of sight.

const knownEditors = ".CodeMirror, .cm-editor, .monaco-editor";
/** What takes an editor's text. The fields of its search panel do not. */
const editorInputs = ".CodeMirror > div > textarea, .CodeMirror-code[contenteditable], .cm-content, .monaco-editor :is(.inputarea, .native-edit-context)";

/** The known editor that a field belongs to. CodeMirror 5 follows the textarea that it hides and replaces. @param {Element} field */
function editorAround(field) {
  if (field.matches(editorInputs)) return field.closest(knownEditors);
  const next = field.matches("textarea") && !isRendered(field) ? field.nextElementSibling : null;
  return next?.matches(".CodeMirror") ? next : null;
}

/** The known editor that an element is, belongs to or holds. @param {Element} element */
function knownEditorFor(element) {
  const own = editorAround(element);
  if (own || element.matches("input, textarea, select, button, :read-write")) return own;
  const inside = element.querySelectorAll(editorInputs);
  return element.closest(knownEditors) ?? (inside.length === 1 ? editorAround(inside[0]) : null);
}

/** What a person clicks to write in a code editor: a known one, or any that has a tiny textarea. @param {Element} element */
function editorFor(element) {
  const known = knownEditorFor(element);
  if (known) return known;
  /** @param {Element} at */
  const hasSize = (at) => at.clientWidth > 4 && at.clientHeight > 4;
  const surface = element.matches("textarea") && !hasSize(element) && lineage(element).find(hasSize);
  // A click on what merely holds a tiny field, such as a form, could land on another control.
  return surface && surface.querySelectorAll("a[href], button, input, select, textarea").length === 1 ? surface : null;
}

/** @param {Element} editor */
const isReadOnlyEditor = (editor) => !!(editor.querySelector(editorInputs) ?? editor.querySelector("textarea"))
  ?.matches("[readonly], :disabled, [aria-readonly=true], [contenteditable=false], .native-edit-context[aria-autocomplete=none]");

/** The keys that select all in an editor among the matches, or nothing if it does not have the focus. @param {{index: number}} which */
function selectAllKeys({ index }) {
  const [editor, field] = [lastMatches[index], focusedElement()];
  if (field === editor || !lineage(field).includes(editor)) return "";
  if (!editor.matches(knownEditors)) selectContent();
  return navigator.userAgent.includes("Macintosh") ? "Meta+a" : "Control+a";
}

/** Offers a text as a paste, which leaves the system's clipboard alone, and says whether the page took it. @param {string} text */
function pasteText(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return focusedElement()?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true })) === false;
}

/** The lines that a known editor has drawn. @param {Element | null} editor */
function editorText(editor) {
  if (!editor) return undefined;
  const lines = [...editor.querySelectorAll(".CodeMirror-code .CodeMirror-line, .cm-line, .view-lines > .view-line")];
  /** @param {Node} node @returns {string} */
  const written = (node) => {
    if (!(node instanceof Element)) return node.textContent ?? "";
    if (node.matches(".cm-placeholder")) return "";
    return node.getAttribute("cm-text") ?? [...node.childNodes].map(written).join("");
  };
  // Monaco reuses its lines in any order, and draws each space as one that does not break.
  return lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top).map(written).join("\n").replaceAll("\u00a0", " ");
}
