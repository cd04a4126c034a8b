// A Playwright reporter that writes down what the JSON report leaves out: where each project's tests
// go, and which reporters the config has, since ours take their place.

/** @typedef {{ name: string, use: { baseURL?: string } }} Project */
/** @typedef {{ reporter?: string | [string][], default?: Config }} Config */

/** @param {string} name @param {unknown} value */
const save = (name, value) => require("node:fs").writeFileSync(`${__dirname}/${name}`, JSON.stringify(value));

/** Playwright has loaded the file already, in one of these two ways. @param {string} file @returns {Promise<Config>} */
async function load(file) {
  try {
    return require(file);
  } catch {
    return import(require("node:url").pathToFileURL(file).href);
  }
}

module.exports = class {
  configFile = "";

  /** @param {{ configFile?: string }} config @param {{ suites: { project(): Project }[] }} root */
  onBegin(config, root) {
    this.configFile = config.configFile ?? "";
    const projects = root.suites.map((suite) => ({ name: suite.project().name, baseURL: suite.project().use.baseURL }));
    save("projects.json", projects);
  }

  async onEnd() {
    /** @type {Config} */
    const loaded = this.configFile ? await load(this.configFile).catch(() => ({})) : {};
    const { reporter = [] } = loaded.default ?? loaded;
    save("reporters.json", typeof reporter === "string" ? [reporter] : reporter.map(([name]) => name));
  }

  printsToStdio() {
    return false;
  }
};
