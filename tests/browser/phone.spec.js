import { expect, expectNoSidewaysScroll, press, test } from "./reader.js";

test.use({ viewport: { width: 360, height: 640 } });

test("Explore hides no given under a scroll of its own, and keeps the results in view", async ({ page }) => {
  await page.goto("sharding/q2/");
  await press(page, "Explore");
  const controls = page.locator(".controls");
  await expect(controls.locator("select")).toHaveCount(2);
  expect(await controls.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  await press(page, "double B");
  await expect(page.getByText(/Results: 46\.6\sµs/)).toBeInViewport();
});

test("each link of the navigation is large enough for a thumb, and all are on one line", async ({ page }) => {
  await page.goto("./");
  const links = await page.getByRole("navigation", { name: "Site" }).getByRole("link").all();
  const boxes = await Promise.all(links.map((link) => link.boundingBox()));
  expect(Math.min(...boxes.flatMap(({ width, height }) => [width, height]))).toBeGreaterThanOrEqual(44);
  expect(new Set(boxes.map(({ y }) => y)).size).toBe(1);
  await expectNoSidewaysScroll(page);
});

test("a question that the book does not number has a number on its card", async ({ page }) => {
  await page.goto("applied-training/total-flops/");
  await expect(page.locator("[part=card] .asks").first()).toContainText("In-text question 3");
});
