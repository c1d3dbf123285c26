import { readFileSync } from "node:fs";
import { answer, boxOf, expect, press, stateOf, test } from "./reader.js";
import { downloaded, fillStorage, importFile } from "./saving.js";

const KEY = "scaling-companion:v1:problem:sharding.q2";
const RELEASED = readFileSync(new URL("../package/fixtures/progress-v1.json", import.meta.url), "utf8");
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

test("answers and drafts outlast a reload, and the index shows progress", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "23us");
  await boxOf(page, "gather-xy").fill("46 u");
  await page.reload();
  await expect(stateOf(page, "gather-x")).toHaveText("Solved");
  await expect(boxOf(page, "gather-xy")).toHaveValue("46 u");
  await answer(page, "gather-xy", "46us");
  await answer(page, "all-reduce-z", "11.6us");
  await page.goto("./");
  await expect(page.getByRole("listitem").filter({ hasText: "Sharded matmuls" })).toContainText("1 of 13 solved");
});

test("work that the first release stored is still read", async ({ page }) => {
  const raw = JSON.stringify({ version: 1, data: JSON.parse(RELEASED).problems[0].work });
  await page.addInitScript(([key, value]) => localStorage.setItem(key, value), [KEY, raw]);
  await page.goto("sharding/q2/");
  await expect(stateOf(page, "gather-x")).toHaveText("Solved with help");
});

test("two tabs build on each other's work", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto("sharding/q2/"), other.goto("sharding/q2/")]);
  await expect(boxOf(other, "gather-xy")).toBeVisible();
  await answer(page, "gather-x", "23us");
  await answer(other, "gather-xy", "46us");
  await expect(stateOf(page, "gather-xy")).toHaveText("Solved");
  await other.reload();
  await expect(stateOf(other, "gather-x")).toHaveText("Solved");
});

test("with storage blocked, grading works and the page says that it is not saving", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await page.goto("sharding/q2/");
  await expect(page.locator("[part=notice]")).toContainText("Not saving: this browser's storage is blocked");
  await answer(page, "gather-x", "23us");
  await expect(stateOf(page, "gather-x")).toHaveText("Solved");
});

test("with storage full, the page says so, and saves everything once there is room", async ({ page }) => {
  await page.goto("sharding/q2/");
  await fillStorage(page);
  await answer(page, "gather-x", "23us");
  await expect(page.locator("[part=notice]")).toContainText("Not saving: this browser's storage is full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await answer(page, "gather-xy", "46us");
  await expect(page.locator("[part=notice]")).toBeEmpty();
  await page.reload();
  await expect(stateOf(page, "gather-x")).toHaveText("Solved");
});

for (const [what, raw] of [
  ["damaged", '{"version":1,"data":{"attempts":[{'],
  ["newer", '{"version":2,"data":"something new"}'],
]) {
  test(`${what} data is kept aside, and can be downloaded`, async ({ page }) => {
    await page.goto("progress/");
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, raw]);
    await page.goto("sharding/q2/");
    await answer(page, "gather-x", "23us");
    await expect(page.locator("[part=notice]")).toContainText("kept aside");
    await page.goto("progress/");
    expect(await downloaded(page, "Download problem:sharding.q2")).toBe(raw);
  });
}

test("an export merges into another browser's work, and reads well as Markdown", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "23us");
  await page.goto("progress/");
  const exported = await downloaded(page, "Export JSON");
  await page.evaluate(() => localStorage.clear());

  await page.goto("sharding/q2/");
  await answer(page, "gather-xy", "1 s");
  await page.goto("progress/");
  await importFile(page, exported);
  await expect(page.getByRole("status")).toContainText("Merged work on 1 problem");
  const record = await downloaded(page, "Export Markdown");
  expect(record).toMatch(/- `gather-x` .*\(solved\)\n {2}- `23us` Right/);
  expect(record).toMatch(/- `gather-xy` .*\(tried\)\n {2}- `1 s` /);
});

test("a bad file changes nothing and says why", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "23us");
  await page.goto("progress/");
  const file = JSON.parse(await downloaded(page, "Export JSON"));
  const before = await stored(page);
  file.problems = [
    { ...file.problems[0], id: "sharding.q3" },
    { id: "sharding.q4", work: 7 },
  ];
  await importFile(page, JSON.stringify(file));
  await expect(page.getByRole("status")).toContainText("file.problems[1].work should be an object");
  expect(await stored(page)).toEqual(before);
});

test("markup in an import stays text", async ({ page }) => {
  const tag = "<img src=data:,>";
  await page.goto("progress/");
  await importFile(page, RELEASED.replaceAll("23 µs", tag));
  await expect(page.getByRole("status")).toContainText("Merged");
  await page.goto("sharding/q2/");
  await press(page, "Start again");
  await press(page, "Earlier attempts");
  await expect(page.locator("[part=attempts]")).toContainText(tag);
});

test("work is erased only once the reader has agreed", async ({ page }) => {
  await page.goto("progress/");
  await importFile(page, RELEASED);
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Erase my work");
  await expect(page.getByText("holds your work on 1 problem")).toBeVisible();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Erase my work");
  await page.reload();
  await expect(page.getByText("holds your work on 0 problems")).toBeVisible();
});
