// Links the page's modules, and shows the output's component.

import { watchErrors } from "./errors.js";
import { jsxRuntime } from "./jsx.js";
import { mounter } from "./mount.js";

const series = ["Area", "Bar", "Funnel", "Line", "Pie", "Radar", "RadialBar", "Scatter", "Treemap"];

window.startReact = async (manifest, styles) => {
  const errors = watchErrors(manifest);
  /** @type {Map<string, {exports: any}>} */
  const loaded = new Map([["nothing", { exports: {} }]]);
  /** The kit's components, which pass the props that they do not know on to an element. */
  const ofKit = new Set();
  /** The parts of a chart that Recharts would animate, by rendering them again for each frame. */
  const animated = new Set();
  /**
   * What the output gets in place of some modules.
   * @type {Record<string, object>}
   */
  const replaced = Object.create(null);

  /** @param {string} id */
  function load(id) {
    let module = loaded.get(id);
    if (module) return module.exports;
    const run = uiproofModules.get(id);
    if (!run) throw new Error(`"${id}" cannot be imported`);
    module = { exports: {} };
    loaded.set(id, module);
    const links = manifest.links[id];
    /** @param {string} specifier */
    const require = (specifier) => {
      if (links && !Object.hasOwn(links, specifier)) throw new Error(`"${specifier}" cannot be imported`);
      const target = links ? links[specifier] : specifier;
      return (id.startsWith("output:") && replaced[target]) || load(target);
    };
    run.call(module.exports, require, module, module.exports);
    if (id.startsWith("kit:")) for (const value of Object.values(module.exports)) ofKit.add(value);
    if (id === "recharts") for (const name of series) animated.add(module.exports[name]);
    return module.exports;
  }

  /** @param {string} id */
  function loadDefault(id) {
    const exports = load(id);
    return exports?.__esModule || Object.hasOwn(Object(exports), "default") ? exports.default : exports;
  }

  try {
    const React = load("react");
    const icons = Object.entries(manifest.icons ?? {}).map(([name, id]) => [name, loadDefault(id)]);
    loaded.set("uiproof/icons", { exports: Object.fromEntries(icons) });
    loaded.set("uiproof", { exports: jsxRuntime(React, load("react/jsx-runtime"), { ...errors, ofKit, animated, attribute: manifest.lineAttribute }) });

    const restyle = await startTailwind(styles, (id) => (uiproofModules.has(id) ? loadDefault(id) : undefined));
    const router = manifest.router && load(manifest.router).BrowserRouter;
    const roots = mounter(React, load("react-dom/client"), { ...errors, router, restyle });
    replaced["react-dom/client"] = { ...load("react-dom/client"), createRoot: roots.createRoot };
    replaced["react-dom"] = { ...load("react-dom"), createRoot: roots.createRoot, render: roots.render };
    Object.assign(window, { React, ReactDOM: replaced["react-dom"] });

    const component = loadDefault(manifest.entry);
    if (!roots.used() && component !== undefined) await roots.show(component);
  } catch (error) {
    errors.crashed(error);
  }
};
