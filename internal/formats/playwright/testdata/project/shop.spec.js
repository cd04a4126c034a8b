const { test, expect } = require("@playwright/test");

test.describe("shop", () => {
  (process.env.FOCUS ? test.only : test)("passes", async ({ page }) => {
    expect(process.env.KATALEPSIS_BASE_URL).toBe(process.env.UIPROOF_BASE_URL);
    await page.goto("/");
    await expect(page.getByRole("heading")).toHaveText("Shop", { timeout: 60_000 });
  });

  test("fails", async ({ page }) => {
    await page.goto("/");
    expect(await page.getByRole("heading").textContent()).toBe("Cart");
  });

  test("is flaky", ({}, info) => {
    info.annotations.push({ type: "issue", description: 4711 });
    expect(info.retry).toBe(1);
  });

  test("is skipped", () => {
    test.skip(true, "needs a payment sandbox");
  });
});
