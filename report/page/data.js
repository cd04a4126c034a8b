// The page's scripts are joined into one, and share their top-level names.

/** @type {PageData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const { record } = data;

/** @type {Verdict[]} */
const verdicts = ["failed", "blocked", "not-tested", "passed"];

/** @param {string} id @param {string} generator @param {number} index */
function runHref(id, generator, index) {
  return `#run/${encodeURIComponent(id)}/${encodeURIComponent(generator)}/${index}`;
}

/** The runs of each scenario, in the order of the scenarios. @type {Sample[][]} */
const samplesByScenario = record.scenarios.map((scenario, i) =>
  scenario.runs.map((run, j) => ({
    scenario,
    run,
    name: data.names[i],
    findings: run.findings.filter((finding) => finding.level !== "off"),
    coverage: data.coverage[i]?.runs[j],
    additions: data.additions.runs[i][j],
    href: runHref(scenario.id, scenario.generator, run.index),
  })),
);

/** @param {Sample} sample */
function urgency({ scenario, run, findings }) {
  const reference = record.reference?.includes(scenario.generator) ? 1 : 0;
  return 4 * verdicts.indexOf(run.verdict) + 2 * reference + (findings.length ? 0 : 1);
}

/** Every run, with those that need attention first. */
const samples = samplesByScenario.flat().sort((a, b) => urgency(a) - urgency(b));
const samplesByHref = new Map(samples.map((sample) => [sample.href, sample]));

/** What kept a run from being checked. @param {Run} run */
function obstacles(run) {
  const causes = (run.blockers ?? []).map(({ check, cause }) => (check ? `${check}: ${cause}` : cause));
  return run.skipped ? [...causes, run.skipped] : causes;
}

/** @param {Shot} shot @returns {string | undefined} */
function imageOf(shot) {
  return data.images[shot.file] ?? data.links[shot.file];
}
