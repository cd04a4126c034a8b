const { defineConfig } = require("@playwright/test");

module.exports = defineConfig({
  retries: 1,
  workers: 1,
  failOnFlakyTests: Boolean(process.env.STRICT),
  timeout: 120_000,
  reporter: process.env.STRICT ? [["list"], ["./veto.js"]] : "dot",
  use: {
    baseURL: process.env.OTHER_BASE_URL || process.env.UIPROOF_BASE_URL,
    launchOptions: { executablePath: process.env.OTHER_BROWSER || process.env.UIPROOF_BROWSER },
    screenshot: "only-on-failure",
    trace: "on-first-retry",
  },
});
