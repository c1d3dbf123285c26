import { openCalculator, resultOf, sectionOf, settled } from "./calculating.js";
import { expect, test } from "./reader.js";

test("the transformer calculator draws a hybrid's layers and its cache", async ({ page }) => {
  await openCalculator(page, "transformer");
  await page.getByRole("button", { name: "A hybrid" }).click();
  await settled(page);
  await expect(resultOf(page, "fixed_state_bytes")).toHaveText("77.3 MB");
  const layers = sectionOf(page, "layers");
  await layers.scrollIntoViewIfNeeded();
  await expect(layers).toContainText("36 × Gated DeltaNet");
  await expect(layers).toContainText("12 × Full attention");
  await expect(layers.locator("svg .cell").first()).toBeVisible();
  await sectionOf(page, "cache").scrollIntoViewIfNeeded();
  await expect(sectionOf(page, "cache")).toContainText("Recurrent state");
});
