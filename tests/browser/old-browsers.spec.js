// Chromium, without what the oldest supported browsers lack.
import { answer, boxOf, expect, press, test } from "./reader.js";

test.beforeEach(async ({ page }) => {
  await page.route(/\.(js|css)$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll("light-dark(", "unheard-of(") });
  });
  await page.addInitScript(() => delete URLSearchParams.prototype.size);
});

/** From 0 for black to 1 for white, whichever way the colour is written. */
const lightness = (locator, property) =>
  locator.evaluate((element, name) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = getComputedStyle(element)[name];
    canvas.fillRect(0, 0, 1, 1);
    return canvas.getImageData(0, 0, 1, 1).data[1] / 255;
  }, property);

for (const [colorScheme, isDark] of [
  ["light", false],
  ["dark", true],
]) {
  test(`without light-dark(), boxes have borders and verdicts their colour, in the ${colorScheme}`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("sharding/q2/");
    await answer(page, "gather-x", "23us");
    await expect(boxOf(page, "gather-x")).toHaveCSS("border-top-style", "solid");
    expect((await lightness(page.locator("body"), "backgroundColor")) < 0.5).toBe(isDark);
    expect((await lightness(page.locator(".verdict"), "borderLeftColor")) > 0.5).toBe(isDark);
  });
}

test("without URLSearchParams.size, a copied link has its numbers", async ({ page }) => {
  await page.goto("sharding/q2/#sharding.q2?B=2048");
  await press(page, "Copy link");
  await expect(page.locator(".address")).toHaveText(/#sharding\.q2\?B=2048$/);
});
