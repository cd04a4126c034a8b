/** @type {Record<string, (sample: Sample) => boolean>} */
const verdictTests = {
  failed: (sample) => stateOf(sample) === "failed",
  blocked: (sample) => stateOf(sample) === "blocked",
  "not-tested": (sample) => stateOf(sample) === "not-tested",
  passed: (sample) => stateOf(sample) === "passed",
  warnings: ({ findings }) => findings.some(({ level }) => level === "warn"),
  notes: ({ run }) => run.notes.length > 0,
};

function chosenCause() {
  return record.causes?.[Number(filters.cause) - 1];
}

/** The runs that the filters leave, in the order of the list. */
function matchingSamples() {
  const terms = filters.q.toLowerCase().split(/\s+/).filter(Boolean);
  const test = Object.hasOwn(verdictTests, filters.verdict) ? verdictTests[filters.verdict] : () => true;
  const caused = chosenCause() && new Set(samplesOf(chosenCause()?.affected));
  return samples.filter((sample) => test(sample) && (!caused || caused.has(sample)) &&
    (!filters.rule || sample.findings.some(({ rule }) => rule === filters.rule)) &&
    (!filters.tag || sample.scenario.tags?.includes(filters.tag)) &&
    terms.every((term) => searchText(sample).includes(term)));
}

/** @type {WeakMap<Sample, string>} */
const searchTexts = new WeakMap();

/** @param {Sample} sample */
function searchText(sample) {
  const text = searchTexts.get(sample) ?? [sample.name, sample.scenario.prompt, ...obstacles(sample.run),
    ...sample.findings.flatMap((f) => [f.rule, f.path, f.value, f.element, f.message])].join("\n").toLowerCase();
  searchTexts.set(sample, text);
  return text;
}

/**
 * A menu of names, each with its number of runs, the most frequent first.
 * @param {string} label @param {(sample: Sample) => string[]} namesOf
 */
function countedMenu(label, namesOf) {
  const runs = [...Map.groupBy(samples.flatMap((sample) => [...new Set(namesOf(sample))]), (name) => name)];
  runs.sort(([a, some], [b, others]) => others.length - some.length || a.localeCompare(b));
  return h("select", { "aria-label": label, hidden: runs.length === 0 }, h("option", { value: "" }, `Any ${label.toLowerCase()}`),
    runs.map(([name, { length }]) => h("option", { value: name }, `${name} (${length.toLocaleString("en")})`)));
}

/** The controls of the filters. show sets them as the filters are. @param {() => void} changed */
function filterBar(changed) {
  const set = (/** @type {keyof Filters} */ key, /** @type {string} */ value) => {
    if (filters[key] === value) return;
    filters[key] = value;
    setAddress(currentPlace());
    changed();
  };
  const counted = (/** @type {string} */ name, /** @type {number} */ runs) => [capital(name), " ", h("span", { class: "quiet" }, runs.toLocaleString("en"))];
  const states = choice("Verdict", [["all", counted("all", samples.length)], ...Object.entries(verdictTests).flatMap(([name, test]) => {
    const runs = samples.filter(test).length;
    return runs ? [/** @type {[string, Child]} */ ([name, counted(name, runs)])] : [];
  })], (value) => set("verdict", value === "all" ? "" : value));
  const fields = {
    rule: countedMenu("Rule", ({ findings }) => findings.map(({ rule }) => rule)),
    tag: countedMenu("Tag", ({ scenario }) => scenario.tags ?? []),
    q: h("input", { type: "search", placeholder: "Scenario, value or path", "aria-label": "Search runs" }),
  };
  const keys = /** @type {(keyof typeof fields)[]} */ (Object.keys(fields));
  for (const key of keys) fields[key].addEventListener("input", () => set(key, fields[key].value));
  return {
    element: h("div", { class: "filters" }, states.element, Object.values(fields)),
    show() {
      states.choose(filters.verdict || "all");
      for (const key of keys) fields[key].value = filters[key];
    },
  };
}
