const limitsOfAnyPass = "A pass speaks for these samples, not for the next one, and automated rules find only some accessibility faults.";

/** Builds the overview, and shows it or a run as the address says. */
function start() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const title = document.title;
  const list = runList();
  const parts = overviewParts(list?.element);
  const lost = h("p", { class: "notice warned", role: "alert" });
  const overview = h("div", { id: "overview" }, lost, verdictSection(), parts);
  const detail = h("div", { id: "detail" });
  main.replaceChildren(overview, detail);
  main.after(footer());
  const links = parts.map(({ id }) => h("a", { href: `#${id}` }, id === "caveats" ? "Limits" : capital(id)));
  document.querySelector(".bar")?.append(h("nav", { "aria-label": "Sections" }, links), themeButton());

  /** Where the reader left the overview, and for which run. @type {{ top: number, focus: Element | null, sample?: Sample }} */
  let left = { top: 0, focus: null };
  /** The run that was open last. @type {Sample | undefined} */
  let open;
  const route = (first = false) => {
    const revisited = history.state?.visited;
    const refiltered = readFilters() || first;
    if (refiltered) list?.refresh();
    const { sample, number = 0 } = addressedRun() ?? {};
    const before = open;
    open = sample?.whole ?? sample;
    if (open && !before) left = { top: scrollY, focus: first ? null : document.activeElement, sample: open };
    overview.hidden = !!sample;
    detail.replaceChildren();
    lost.textContent = addressedRun() && !sample ? "The link names no run of this report. It may be from another result." : "";
    document.title = sample ? `${sample.name}, run ${sample.run.index} · uiproof` : title;
    const target = document.getElementById(currentPlace().slice(1));
    if (sample || lost.textContent) {
      scrollTo(0, 0);
      if (sample) showRun(detail, sample, number);
    } else if (!before || (target && !revisited)) {
      target?.scrollIntoView();
    } else if (before === left.sample && left.focus instanceof HTMLElement && left.focus.isConnected && left.focus !== document.body) {
      left.focus.focus();
      scrollTo(0, left.top);
    } else {
      centre(list?.reach(before));
    }
  };
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => route());
  route(true);
}

/** The sections below the verdict, with what explains that first. @param {HTMLElement | undefined} runs */
function overviewParts(runs) {
  const limits = record.verdict === "passed" ? [...data.caveats, limitsOfAnyPass] : data.caveats;
  const caveats = limits.length > 0 && section("caveats", data.caveatsTitle, h("div", { class: "card padded" }, sentences(limits)));
  const [baseline, comparison, gates, causes, rows] = [baselineSection(), comparisonSection(), gatesSection(), causesSection(), rowsSection()];
  const failed = samples.some(({ scenario, run }) => run.verdict === "failed" && !record.reference?.includes(scenario.generator));
  const regressed = record.baseline?.changes?.some(({ level }) => level === "error");
  const order = record.verdict === "passed" ? [comparison, baseline, caveats, runs, gates]
    : failed && !regressed ? [data.large && comparison, runs, baseline, comparison, gates, caveats] : [baseline, comparison, runs, gates, caveats];
  return [...new Set([causes, regressed && baseline, rows, ...order])].filter((part) => !!part);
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
