// Holds on to nodes while window_sight.go works out what a person can see of them.

/** The nodes whose sight window_sight.go may ask for, until the page rewrites one. @type {Node[] | undefined} */
let picked;
const rewrites = new MutationObserver(forgetPicked);

function forgetPicked() {
  picked = undefined;
  rewrites.disconnect();
}

/** @param {Node[]} nodes */
function pick(nodes) {
  forgetPicked();
  picked = nodes;
  for (const node of nodes.flatMap((node) => (node instanceof Element && node.shadowRoot ? [node, node.shadowRoot] : [node]))) {
    rewrites.observe(node, { subtree: true, childList: true, characterData: true });
  }
}

/** The picked nodes, or null if the page has removed or rewritten any. */
const stillPicked = () => (rewrites.takeRecords().length === 0 && picked?.every((node) => node.isConnected) ? picked : null);

/** Where each pane is scrolled to. Asking also makes the browser catch up on styles and layout. */
const scrollStamp = () => allElements().flatMap(({ scrollLeft, scrollTop }, n) => (scrollLeft || scrollTop ? [n, scrollLeft, scrollTop] : [])).join();

/** @param {(argument: unknown) => unknown} search */
const pausingAfter = (search) => (/** @type {unknown} */ argument) => {
  const found = search(argument);
  // biome-ignore lint/suspicious/noDebugger: it holds the page still for a snapshot
  debugger;
  return found;
};
