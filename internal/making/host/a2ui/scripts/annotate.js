// Adds to the renderer's elements what the output says of them and the renderer leaves out.

/** The controls of the basic catalogue that take their name from the output. */
const controls = new Map([
  ["a2ui-basic-textfield", "input, textarea"],
  ["a2ui-slider", "input"],
  ["a2ui-datetimeinput", "input"],
  ["a2ui-basic-button", "button"],
]);

/**
 * Gives each component its line, and each control the label that it was given. The renderer draws a label
 * without tying it to the control, so a flow could not find the control, nor axe tell it from one with no label.
 * @param {ParentNode} root @param {Map<string, import("./component.js").Component>} components
 */
export function annotate(root, components) {
  for (const element of /** @type {NodeListOf<any>} */ (root.querySelectorAll("*"))) {
    const component = components.get(element.context?.componentModel?.id);
    if (!component) continue;
    if (!element.hasAttribute("uiproof:line")) element.setAttribute("uiproof:line", component.place.line);
    const selector = controls.get(element.localName);
    const props = element.controller?.props;
    const label = props?.label || props?.accessibility?.label;
    for (const control of selector && label ? element.querySelectorAll(selector) : []) {
      if (control.ariaLabel !== String(label)) control.ariaLabel = label;
    }
  }
}
