import { answer, boxOf, expect, press, test, verdictOf } from "./reader.js";

async function start(page, count, minutes = "") {
  await page.goto("drill/");
  await press(page, "Select none");
  await page.getByLabel("Sharded matmuls").check();
  await page.getByLabel("Problems", { exact: true }).fill(count);
  await page.getByLabel("Minutes").fill(minutes);
  await press(page, "Start the drill");
}

async function startWithQuestion2(page, ends_at = null) {
  await page.goto("drill/");
  const data = {
    sitting: "a",
    items: [{ id: "sharding.q2", givens: {} }],
    position: 0,
    ends_at,
    finished: false,
  };
  await page.evaluate(
    (raw) => localStorage.setItem("scaling-companion:v1:drill", raw),
    JSON.stringify({ version: 1, data }),
  );
  await page.goto("drill/");
}

test("a drill sets different problems from the chosen chapters, and carries on after a reload", async ({ page }) => {
  await start(page, "3");
  const ids = new Set();
  for (const position of [1, 2, 3]) {
    await expect(page.getByRole("heading", { name: `Problem ${position} of 3` })).toBeFocused();
    await expect(page.locator("[part=title]")).toBeVisible();
    ids.add(await page.locator("scaling-problem").getAttribute("problem"));
    if (position === 2) await page.reload();
    await press(page, position < 3 ? "Next" : "Finish");
  }
  expect([...ids]).toEqual(Array(3).fill(expect.stringMatching(/^sharding\./)));
  await expect(page.getByRole("table", { name: "By problem" }).getByRole("link")).toHaveCount(3);
});

test("a new drill starts from the last one's settings", async ({ page }) => {
  await start(page, "2", "15");
  await press(page, "Finish now");
  await press(page, "New drill");
  await expect(page.getByRole("checkbox", { checked: true })).toHaveAccessibleName(/Sharded matmuls/);
  await expect(page.getByLabel("Problems", { exact: true })).toHaveValue("2");
  await expect(page.getByLabel("Minutes")).toHaveValue("15");
});

test("a drill starts afresh, and ends with a summary by topic and by slip", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-xy", "46us");
  await startWithQuestion2(page);
  await answer(page, "gather-x", "46.6us");
  await answer(page, "gather-x", "23us");
  await press(page, "Finish");
  await expect(page.getByRole("table", { name: "By topic" })).toContainText("1 of 3");
  await expect(page.getByRole("table", { name: "By kind of slip" })).toContainText(/one.way|direction/i);
});

test("the clock ends a drill", async ({ page }) => {
  await page.clock.install();
  await start(page, "2", "10");
  await expect(page.getByRole("timer")).toHaveText(/^(10:00|9:\d\d) left$/);
  await page.clock.fastForward("10:01");
  await expect(page.getByRole("heading", { name: "Time is up" })).toBeVisible();
});

test("an answer given elsewhere after the time is up does not count", async ({ page }) => {
  await startWithQuestion2(page, Date.now() + 600_000);
  await answer(page, "gather-x", "1 s");
  await page.goto("sharding/q2/#sharding.q2");
  await page.clock.setFixedTime(Date.now() + 700_000);
  await answer(page, "gather-x", "23us");
  await expect(verdictOf(page, "gather-x")).toContainText("Right");
  await page.goto("drill/");
  await expect(page.getByRole("heading", { name: "Time is up" })).toBeVisible();
  await expect(page.getByText("You solved 0 of 3 parts.")).toBeVisible();
});

test("a drill needs a chapter", async ({ page }) => {
  await page.goto("drill/");
  await press(page, "Select none");
  await press(page, "Start the drill");
  await expect(page.getByRole("status")).toHaveText("Pick at least one chapter.");
});

test("a finished drill can be reviewed, which does not change its result", async ({ page }) => {
  await startWithQuestion2(page);
  await answer(page, "gather-x", "46.6us");
  await press(page, "Finish");
  await press(page, "Review");
  await expect(page.getByRole("heading", { name: "Review: problem 1 of 1" })).toBeFocused();
  await expect(verdictOf(page, "gather-x")).toContainText("one direction");
  await answer(page, "gather-x", "23us");
  await press(page, "Back to the summary");
  await page.reload();
  await expect(page.getByText("You solved 0 of 3 parts.")).toBeVisible();
  await page.getByRole("table", { name: "By problem" }).getByRole("link").click();
  await expect(boxOf(page, "gather-x")).toHaveValue("23us");
});

test("a drill says when its chapters have fewer problems than were asked for", async ({ page }) => {
  await start(page, "50");
  await expect(page.getByText(/You asked for 50 problems, but .* have only 1\d/s)).toBeVisible();
});

test("on a phone, the clock stays in view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 500 });
  await start(page, "2", "10");
  await expect(page.locator("[part=title]")).toBeVisible();
  await page.getByRole("button", { name: "Copy link" }).scrollIntoViewIfNeeded();
  await expect(page.locator("[part=title]")).not.toBeInViewport();
  await expect(page.getByRole("timer")).toBeInViewport();
});

test("erasing the reader's work erases the drill", async ({ page }) => {
  await start(page, "2");
  await expect(page.getByRole("heading", { name: "Problem 1 of 2" })).toBeVisible();
  await page.goto("progress/");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Erase my work");
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});
