// Ties the labels of the shadcn catalogue to their controls.

/** Each control that is drawn beside its label and not tied to it, and the part that has the role. */
const controls = '[data-slot="select-trigger"], [data-slot="progress"], [data-slot="radio-group"], [data-slot="slider"]';

/**
 * Gives each such control the label that it was given. Else a flow could not find the control, nor axe tell
 * it from one with no label.
 * @param {ParentNode} root
 */
export function tieLabels(root) {
  for (const control of root.querySelectorAll(controls)) {
    const before = control.previousElementSibling;
    const label = before?.matches("label") ? before : before?.querySelector(":scope > label");
    const named = control.querySelector('[role="slider"]') ?? control;
    const text = label?.hasAttribute("for") === false && label.textContent;
    if (text && named.ariaLabel !== text) named.ariaLabel = text;
  }
}
