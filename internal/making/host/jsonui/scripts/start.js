// Starts a renderer.

/**
 * Hands a renderer the exports of the user's catalogue. A failure up to there is not the output's.
 * @template Catalog
 * @param {(exported: Record<string, any>) => Catalog} open throws if the exports will not do
 * @param {(catalog: Catalog, root: HTMLElement) => void} show
 */
export async function start(open, show) {
  uiproofStream.started = true;
  let catalog;
  try {
    catalog = open(await import("project:catalog"));
  } catch (error) {
    uiproof.blocked(`the catalogue ${uiproofStream.catalog}: ${error instanceof Error ? error.message : error}`);
    return;
  }
  show(catalog, /** @type {HTMLElement} */ (document.getElementById("root")));
}

/** Runs a function now, and whenever elements or texts come and go. @param {Node} root @param {() => void} update */
export function onEachChange(root, update) {
  new MutationObserver(update).observe(root, { childList: true, characterData: true, subtree: true });
  update();
}
