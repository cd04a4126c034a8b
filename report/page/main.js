const limitsOfAnyPass = "A pass speaks for these samples, not for the next one, and automated rules find only some accessibility faults.";

/** Builds the overview, and shows it or a run as the address says. */
function start() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const title = document.title;
  const parts = [causesSection(), rowsSection(), runList(), baselineSection(), comparisonSection(), gatesSection()].filter((part) => !!part);
  const caveats = record.verdict === "passed" ? [...data.caveats, limitsOfAnyPass] : data.caveats;
  if (caveats.length > 0) parts.push(section("caveats", data.caveatsTitle, h("div", { class: "card padded" }, sentences(caveats))));
  // What explains the verdict comes first: failed runs, or else the baseline, or else the limits of a pass.
  const failed = samples.some(({ scenario, run }) => run.verdict === "failed" && !record.reference?.includes(scenario.generator));
  const order = record.verdict === "passed" ? ["comparison", "baseline", "caveats", "runs", "gates"]
    : failed ? ["runs", "baseline", "comparison", "gates", "caveats"] : ["baseline", "comparison", "runs", "gates", "caveats"];
  parts.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id)); // causes and rows have no place there, and lead
  const overview = h("div", { id: "overview" }, verdictSection(), parts);
  const detail = h("div", { id: "detail" });
  main.replaceChildren(overview, detail);
  main.after(footer());
  const links = parts.map(({ id }) => h("a", { href: `#${id}` }, id === "caveats" ? "Not shown" : capital(id)));
  document.querySelector(".bar")?.append(h("nav", { "aria-label": "Sections" }, links), themeButton());

  /** Where the reader left the overview. @type {{ top: number, focus: Element | null }} */
  let left = { top: 0, focus: null };
  const route = () => {
    const [, href, number] = /^(#run\/[^/]+\/[^/]+\/\d+)(?:\/(\d+))?$/.exec(location.hash) ?? [];
    const sample = samplesByHref.get(href);
    const returning = overview.hidden;
    if (sample && !returning) left = { top: scrollY, focus: document.activeElement };
    overview.hidden = !!sample;
    detail.replaceChildren();
    document.title = sample ? `${sample.name}, run ${sample.run.index} · uiproof` : title;
    if (sample) {
      scrollTo(0, 0);
      showRun(detail, sample, Number(number));
      return;
    }
    const target = document.getElementById(location.hash.slice(1));
    if (target) {
      target.scrollIntoView();
    } else if (returning) {
      if (left.focus instanceof HTMLElement) left.focus.focus();
      scrollTo(0, left.top);
    }
  };
  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  route();
}

function themeButton() {
  const button = h("button", { class: "theme", type: "button", "aria-label": "Switch between light and dark", title: "Light or dark" });
  button.addEventListener("click", () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  });
  return button;
}

function footer() {
  const { uiproof, browser, axe } = record.versions;
  const viewports = (record.viewports ?? []).map(({ id, width, height }) => `${id} ${width}×${height}`);
  return h("footer", {}, [`uiproof ${uiproof}`, browser, axe && `axe-core ${axe}`, viewports.join(", "),
    record.label, record.commit?.slice(0, 12), record.id].map((text) => text && h("span", {}, text)));
}
