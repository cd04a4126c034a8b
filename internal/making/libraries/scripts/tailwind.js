// Runs in the page in place of Tailwind's Play CDN: it compiles the classes that the page uses with
// Tailwind 3's own compiler. It uses no timer, so styles are in place before the page's next task.

import plugins from "play-plugins";
import postcss from "postcss";
import colors from "tailwindcss/colors";
import defaultConfig from "tailwindcss/defaultConfig";
import defaultTheme from "tailwindcss/defaultTheme";
import features from "tailwindcss/lib/processTailwindFeatures";
import plugin from "tailwindcss/plugin";
import resolveConfig from "tailwindcss/resolveConfig";

const compile = features.default ?? features;
const sourceSelector = 'style[type="text/tailwindcss"]';
const sheet = document.createElement("style");

/** @type {Set<string>} */
const classes = new Set();
/**
 * The compiler's state, which is costly to make. It lasts until the config or the page's CSS changes.
 * @type {any}
 */
let context;
let source = "";
let stale = true;
let queued = false;
let building = Promise.resolve();

/**
 * Wraps an object so that a change at any depth starts a build.
 * @param {any} object
 * @returns {any}
 */
function watched(object) {
  return new Proxy(object, {
    get(target, key) {
      const value = target[key];
      const plain = Array.isArray(value) || value?.constructor === Object;
      return plain && !Object.isFrozen(target) ? watched(value) : value;
    },
    set(target, key, value) {
      if (target[key] === value) return true;
      target[key] = value;
      stale = true;
      schedule();
      return true;
    },
  });
}

const settings = { config: {}, defaultTheme, defaultConfig, colors, plugin, resolveConfig };
const exposed = watched(settings);
const view = /** @type {any} */ (window);
view.tailwind = exposed;

function resolvedConfig() {
  const config = (view.tailwind === exposed ? settings : view.tailwind)?.config ?? {};
  return resolveConfig({
    ...config,
    // Each line of the content is one class, as the browser has already split them.
    content: { files: ["page"], extract: { html: (/** @type {string} */ line) => [line] } },
    plugins: [...plugins, ...(config.plugins ?? [])],
  });
}

async function build() {
  queued = false;
  const before = classes.size;
  for (const element of document.querySelectorAll("[class]")) {
    for (const name of element.classList) classes.add(name);
  }
  const css = [...document.querySelectorAll(sourceSelector)].map((style) => style.textContent).join("\n");
  if (stale || css !== source) {
    [context, source, stale] = [undefined, css, false];
  } else if (classes.size === before) {
    return;
  }
  // Rules of equal rank keep the order in which they were first seen. While the page is parsed,
  // that would depend on how much of it arrives at a time.
  if (context && document.readyState === "loading") {
    for (const cache of ["ruleCache", "classCache", "candidateRuleCache"]) context[cache]?.clear();
    context.stylesheetCache = null;
  }
  const compiler = compile((/** @type {any} */ { createContext }) => () => {
    context ??= createContext(resolvedConfig(), []);
    stale = false; // the compiler may write to the config as it reads it
    context.changedContent.push({ content: [...classes].join("\n"), extension: "html" });
    return context;
  });
  const input = `@tailwind base;@tailwind components;@tailwind utilities;${source}`;
  const result = await postcss([compiler]).process(input, { from: undefined, map: false });
  sheet.textContent = result.css;
  if (!sheet.isConnected) document.head?.append(sheet);
}

/**
 * While the page is parsed, its CSS may be half there, or its config still to come. A host can take the error over.
 * @param {unknown} error
 */
function failed(error) {
  if (document.readyState === "loading") stale = true;
  else if (document.dispatchEvent(new CustomEvent("tailwind:failed", { detail: error, cancelable: true }))) reportError(error);
}

function schedule() {
  // The config and the page's own styles come before the body.
  if (queued || !document.body) return;
  queued = true;
  building = building.then(build).catch(failed);
}

new MutationObserver(schedule).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "type"] });
document.addEventListener("readystatechange", schedule);
schedule();
