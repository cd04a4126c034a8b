// Styles a page with Tailwind 4's compiler. It uses no timer, so styles are in place before the next task.

import layers from "layers";
import { compile } from "tailwindcss";
import { blame } from "./blame.js";

window.startTailwind = async (options, load) => {
  const loaders = {
    loadStylesheet: async () => ({ base: "", path: "", content: "" }),
    /** @param {string} name */
    loadModule: async (name) => ({ base: "", path: name, module: load?.(name) ?? {} }),
  };
  /** @param {string[]} sheets */
  const compileWith = (...sheets) => compile([layers, options.theme, ...sheets].join("\n"), loaders);
  const compiler = await compileWith(options.project, options.output).catch(async (/** @type {unknown} */ error) => {
    const projectIsSound = await compileWith(options.project).catch(() => null);
    blame(projectIsSound ? { ...options, project: "" } : { ...options, output: "" }, error);
    return projectIsSound ?? compileWith();
  });

  const sheet = document.createElement("style");
  document.head.prepend(sheet);
  /** @type {Set<string>} */
  const seen = new Set();
  let css = "";
  const restyle = () => {
    observer.takeRecords();
    const before = seen.size;
    for (const element of document.querySelectorAll("[class]")) {
      for (const name of element.classList) seen.add(name);
    }
    if (css && seen.size === before) return;
    const built = compiler.build([...seen].slice(before));
    if (built !== css) sheet.textContent = built;
    css = built;
  };
  const observer = new MutationObserver(restyle);
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
  if (document.body?.querySelector("[class]")) restyle();
  return restyle;
};
