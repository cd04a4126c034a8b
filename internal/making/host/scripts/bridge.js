// Gives a host's page `uiproof`, through which it gets the output and the data, and tells what it found.

/** @param {{output: string, data: unknown}} given */
// biome-ignore lint/correctness/noUnusedVariables: document.go calls it
function connect({ output, data }) {
  // The page's own use of the console cannot crowd this out.
  const send = console.dirxml.bind(console);
  const stringify = JSON.stringify;
  /** @param {object} event */
  const tell = (event) => send("uiproof:host", stringify(event));
  /** @type {Bridge} */
  const bridge = {
    output,
    data,
    invalid: (message, line) => tell({ kind: "invalid", message: String(message), line: Math.trunc(Number(line)) || 0 }),
    blocked: (message) => tell({ kind: "blocked", message: String(message) }),
    note: (message) => tell({ kind: "note", message: String(message) }),
    ready: () => tell({ kind: "ready" }),
    action: (name, details) => send("uiproof:action", stringify({ name: String(name), details })),
  };
  Object.defineProperty(window, "uiproof", { value: Object.freeze(bridge) });
}
