// What a reader does with a problem, and a `test` that fails on any error in the console.
import { test as base, expect } from "./fixtures.js";

export { expect };

export const test = base.extend({
  /** Matches the console errors that a test provokes on purpose. */
  expectedErrors: [undefined, { option: true }],
  context: async ({ context, expectedErrors }, use) => {
    const errors = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => {
      if (message.type() === "error" && !expectedErrors?.test(message.text())) errors.push(message.text());
    });
    await use(context);
    expect(errors).toEqual([]);
  },
});

export const partOf = (scope, id) => scope.locator(`[data-part="${id}"]`);
export const boxOf = (scope, id) => partOf(scope, id).locator("input[part=input]");
export const stateOf = (scope, id) => partOf(scope, id).locator("[part=state]");
export const verdictOf = (scope, id) => partOf(scope, id).locator("[role=status][part=verdict]");
export const press = (scope, name) => scope.getByRole("button", { name }).click();

/** Types an answer, presses Enter and waits for the verdict, which it returns. */
export async function answer(scope, id, text) {
  await boxOf(scope, id).fill(text);
  await boxOf(scope, id).press("Enter");
  await expect(verdictOf(scope, id)).not.toBeEmpty();
  return verdictOf(scope, id);
}

/** Opens someone else's page, beside the site, that holds `body` and the one script. */
export async function openHostPage(page, body, { head = "", fragment = "" } = {}) {
  await page.route("**/host.html", (route) =>
    route.fulfill({
      contentType: "text/html; charset=utf-8",
      body: `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="data:,">${head}
        <script type="module" src="embed.js"></script><main><h1>Host</h1><h2>Problems</h2>${body}</main>`,
    }),
  );
  await page.goto(`host.html${fragment}`);
}

export async function expectNoSidewaysScroll(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, `sideways scrolling on ${page.url()}`).toBeLessThanOrEqual(0);
}
