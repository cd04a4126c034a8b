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
    regressions: [],
  })),
);

const samplesByHref = new Map(samplesByScenario.flat().map((sample) => [sample.href, sample]));

/** @param {RunRef[] | undefined} runs */
function samplesOf(runs = []) {
  return runs.flatMap(({ scenario, generator, run }) => samplesByHref.get(runHref(scenario, generator, run)) ?? []);
}

for (const change of record.baseline?.changes ?? []) {
  if (change.level === "error") for (const sample of samplesOf(change.affected)) sample.regressions.push(change);
}

/** A run that passed its checks counts as failed if it makes the build fail against the baseline. @param {Sample} sample */
function stateOf({ run, regressions }) {
  return regressions.length > 0 ? "failed" : run.verdict;
}

/** @param {Change} change @param {Finding} finding */
function concerns({ rule, viewport, path }, finding) {
  return finding.rule === rule && (!viewport || !!finding.viewports?.includes(viewport)) && (!path || finding.path === path);
}

/** The findings of a run that fail it or the build. @param {Sample} sample */
function graveFindings({ findings, regressions }) {
  return findings.filter((finding) => finding.level === "error" || regressions.some((change) => concerns(change, finding)));
}

/** @param {Sample} sample */
function urgency(sample) {
  const reference = record.reference?.includes(sample.scenario.generator) ? 1 : 0;
  return 4 * verdicts.indexOf(stateOf(sample)) + 2 * reference + (sample.findings.length ? 0 : 1);
}

/** Every run, with those that need attention first. */
const samples = samplesByScenario.flat().sort((a, b) => urgency(a) - urgency(b));

/** One page of a run with repairs or turns, as a run of its own. @param {Sample} whole @param {number} number from 1 @returns {Sample | undefined} */
function attemptOf(whole, number) {
  const attempt = whole.run.attempts?.[number - 1];
  return attempt && {
    ...whole, whole, attempt, run: attempt.run, href: `${whole.href}/page/${number}`, coverage: undefined, additions: {}, regressions: [],
    findings: attempt.run.findings.filter((finding) => finding.level !== "off"),
  };
}

/** What kept a run from being checked. @param {Run} run */
function obstacles(run) {
  const causes = (run.blockers ?? []).map(({ check, cause }) => (check ? `${check}: ${cause}` : cause));
  return run.skipped ? [...causes, run.skipped] : causes;
}
