// Runs in our isolated world. It tells whether the page has changed, which spares a snapshot where it has not.

let changed = false;
let fieldValues = "";
/** A canvas that moves without end changes its shapes all the time, and shows nothing new by that. @param {MutationRecord} record */
const matters = (record) => record.attributeName !== "data-uiproof-drawing";
const changes = new MutationObserver((records) => {
  changed ||= records.some(matters);
});

/** Reports whether the page has changed since the last call. The first call only starts the watch. */
function takeChanges() {
  const elements = allElements();
  for (const root of new Set([document, ...elements.map((element) => element.getRootNode())])) {
    changes.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }
  const values = elements.map((element) => (/^(?:input|textarea|select)$/.test(element.localName) ? /** @type {HTMLInputElement} */ (element).value : "")).join("");
  const any = changed || changes.takeRecords().some(matters) || values !== fieldValues;
  [changed, fieldValues] = [false, values];
  return any;
}
