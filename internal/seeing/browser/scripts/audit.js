// Runs axe-core in our isolated world and keeps only what a capture holds.

// No timer fires in a frame whose sandbox forbids scripts, and axe would wait for one without end.
if (window !== top && matchMedia("(scripting: none)").matches) {
  /** @type {any} */ (window).setTimeout = (/** @type {() => void} */ callback, delay = 0) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => callback();
    if (delay < 100) port2.postMessage(0); // a longer one is a time limit
  };
}

/**
 * @param {{tags: string[] | null, disable: string[] | null, keep: number, within: string}} options
 */
async function audit({ tags, disable, keep, within }) {
  const found = await axe.run(within ? allElements().filter((element) => element.matches(within)) : document, {
    iframes: !within,
    ...(tags?.length ? { runOnly: { type: "tag", values: tags } } : {}),
    rules: Object.fromEntries((disable ?? []).map((id) => [id, { enabled: false }])),
    resultTypes: ["violations", "incomplete"],
    elementRef: true,
    // Preloading waits 10 s for each media file that cannot load.
    preload: false,
  });
  /** @param {import("axe-core").Result} rule */
  const brief = (rule) => ({
    id: rule.id,
    help: rule.help,
    helpUrl: rule.helpUrl.replace(/\?.*/, ""),
    count: rule.nodes.length,
    elements: rule.nodes.slice(0, keep).map((node) => {
      const box = node.element?.ownerDocument === document ? node.element.getBoundingClientRect() : new DOMRect();
      return {
        selector: node.target.flat().join(" >>> "),
        html: node.html,
        impact: node.impact ?? rule.impact,
        summary: node.failureSummary ?? "",
        box: { x: box.x + scrollX, y: box.y + scrollY, w: box.width, h: box.height },
      };
    }),
  });
  return { violations: found.violations.map(brief), incomplete: found.incomplete.map(brief) };
}
