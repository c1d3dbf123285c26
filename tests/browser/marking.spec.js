import { accessibilityFaults } from "./axe.js";
import { answer, boxOf, expect, partOf, press, stateOf, test, verdictOf } from "./reader.js";

async function writeWorking(part, lines) {
  await press(part, "Check my working");
  await part.locator("[part=working-lines]").fill(lines.join("\n"));
}

test("a working with two slips is marked, is kept, and counts as help", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("tpus/q1/");
  const part = partOf(page, "load-time");
  await expect(part).toBeVisible();
  expect(fetched.join()).not.toContain("marking");

  const lines = ["# weights first", "total = 200e9 * 4 bytes", "each = total / 32", "<b>?", "each / 90 GB/s"];
  await writeWorking(part, lines);
  expect(fetched.join()).toContain("marking");
  await press(part, "Mark my lines");
  const summary = part.locator("[part=marking-summary]");
  await expect(summary).toContainText(/Line 2 is the first to go wrong.*1 later line has a slip/s);
  await expect(part.locator("[part=mark]")).toContainText([
    /2.*Wrong.*four bytes/s,
    /3.*Follows.*line 2/s,
    /4.*<b>\?.*Not read/s,
    /5.*Wrong.*ICI/s,
  ]);
  expect(await part.innerText()).not.toMatch(/12\.5|10\.4/);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.reload();
  await press(part, "Check my working");
  const box = part.locator("[part=working-lines]");
  await expect(box).toHaveValue(lines.join("\n"));
  await box.fill("total = 200e9 * 2 bytes\ntotal / 32 / 1.2 TB/s");
  await box.press("Control+Enter");
  await expect(summary).toHaveText("No line is wrong.");
  await answer(page, "load-time", "10.4 ms");
  await expect(stateOf(page, "load-time")).toHaveText("Solved with help");
});

test("an answer uses the reader's own names, and writing them is no help", async ({ page }) => {
  await page.goto("gpus/quiz1-q4/");
  const part = partOf(page, "small-time");
  await boxOf(page, "small-time").fill("max(T_math, T_comms)");
  await expect(part.locator("[part=reading]")).not.toContainText(/Reads as|Enter/);
  await writeWorking(part, ["T_math = 2*64*D*F FLOP / 2.3e15 FLOP/s", "T_comms = 2 bytes * D*F / 8 TB/s"]);
  await expect(part.locator("[part=reading]")).toContainText(/Reads as.*8\.38/s);
  await expect(await answer(page, "small-time", "max(T_math, T_comms)")).toContainText("Right");
  await expect(stateOf(page, "small-time")).toHaveText("Solved");

  await part.locator("[part=working-lines]").fill("");
  await page.reload();
  await expect(verdictOf(page, "small-time")).toContainText(/Right.*Checked as 8\.38/s);
});

test("a name from the scratchpad can be an answer, and its slip is carried forward", async ({ page }) => {
  await page.goto("tpus/q1/");
  await press(page, "Guide me");
  if (!(await page.locator("scaling-scratchpad").isVisible())) await press(page, "Scratchpad");
  await page.locator("scaling-scratchpad textarea").fill("each = 4 bytes * params / chips");
  await expect(await answer(page, "bytes-per-chip", "each")).toContainText(/Wrong.*Checked as 25 GB/s);
  await expect(await answer(page, "load-time", "each / 1.2 TB/s")).toContainText("earlier answer");
});
