// Reports a crash once, in words, and with the place in the output that it came from.

/**
 * React's production build has only numbers for its errors. A $ stands for the first detail.
 * @type {Record<string, string>}
 */
const meanings = {
  31: "An object cannot be a child of an element (found: $). Render its fields, or an array",
  60: "An element cannot have both children and dangerouslySetInnerHTML",
  61: "dangerouslySetInnerHTML must be an object with the key __html",
  62: "The style prop must be an object, and not a string",
  91: "A textarea cannot have dangerouslySetInnerHTML",
  92: "A textarea cannot have both children and a defaultValue",
  130: "An element's type is $, and not a component",
  137: "The element <$> can have no children",
  143: "A component that takes exactly one element as its child was given something else",
  185: "The component updates without end, as when an effect sets state on every render",
  231: "The $ prop must be a function",
  284: "A ref must be a function or an object from useRef",
  290: "A ref cannot be the string $",
  299: "createRoot was not given an element",
  300: "A component called fewer hooks than in its last render, as after an early return",
  301: "The component renders without end, as when it sets state while it renders",
  306: "A lazy component's module has no component as its default export",
  310: "A component called more hooks than in its last render, as when a hook is under a condition",
  311: "A component called its hooks in another order than in its last render",
  321: "A hook was called outside the body of a component",
  426: "A component suspended during an input, with no Suspense around it",
  438: "use() was given $, and not a promise or a context",
  482: "A component in the browser cannot be async",
};

/** @param {Manifest} manifest */
export function watchErrors({ script, lines }) {
  /**
   * The line of each object that was written as a child, by React's description of it.
   * @type {Map<string, number>}
   */
  const suspects = new Map();
  const handled = new Set();
  let reported = false;

  /**
   * @param {unknown} error
   * @param {string} [components] React's stack of components
   */
  function explained(error, components = "") {
    if (!(error instanceof Error)) return error;
    const [, code, query] = /^Minified React error #(\d+); visit [^\s?]+(\S*)/.exec(error.message) ?? [];
    const detail = new URLSearchParams(query).get("args[]") ?? "";
    const message = code ? (meanings[code]?.replace("$", () => detail) ?? `React failed: see https://react.dev/errors/${code}${query}`) : error.message;
    const frames = `${error.stack}\n${components}`.split("\n").filter((frame) => frame.includes(script) || frame.includes(lines));
    if (code === "31" && suspects.has(detail)) frames.unshift(`    at ${lines}:${suspects.get(detail)}:1`);
    const plain = new Error(message);
    plain.stack = [`${error.name}: ${message}`, ...frames].join("\n");
    return plain;
  }

  // React logs each error that a boundary catches, be it ours or the output's.
  const log = console.error;
  console.error = (...parts) => {
    if (!handled.has(parts[0])) log(...parts.map((part) => (part?.message?.startsWith?.("Minified React") ? explained(part) : part)));
  };
  // An error in an event's handler reaches no boundary.
  addEventListener("error", (event) => {
    if (!event.error?.message?.startsWith?.("Minified React")) return;
    event.preventDefault();
    setTimeout(() => reportError(explained(event.error)));
  });

  return {
    /**
     * @param {number} line
     * @param {string} message
     */
    at: (line, message) => Object.assign(new TypeError(message), { stack: `    at ${lines}:${line}:1` }),
    /**
     * @param {object} child
     * @param {number} line
     */
    suspect(child, line) {
      const tag = Object.prototype.toString.call(child);
      const description = tag === "[object Object]" ? `object with keys {${Object.keys(child).join(", ")}}` : tag;
      if (!suspects.has(description)) suspects.set(description, line);
    },
    /** @param {unknown} error */
    caught: (error) => void handled.add(error),
    /**
     * @param {unknown} error
     * @param {string} [components]
     */
    crashed(error, components) {
      if (!reported) reportError(explained(error, components));
      reported = true;
    },
  };
}
