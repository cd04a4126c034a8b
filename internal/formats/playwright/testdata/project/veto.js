// A reporter that fails every run, as one with a limit on coverage may.
module.exports = class {
  onEnd() {
    return { status: "failed" };
  }
};
