// Saved work under strain: racing tabs, full storage, a wrong clock, and a browser that may clear it.
import { answer, boxOf, expect, press, stateOf, test } from "./reader.js";
import { downloaded, fillStorage, importFile } from "./saving.js";

const KEY = "scaling-companion:v1:problem:sharding.q2";

const storedTries = (page) =>
  page.evaluate(
    (key) => JSON.parse(localStorage[key]).data.attempts[0].parts.flatMap(({ tries }) => tries).length,
    KEY,
  );

/** Checks `count` different answers, one every 20 ms. */
function checkQuickly(page, part, from, count) {
  return boxOf(page, part).evaluate(
    async (box, [first, total]) => {
      for (let number = first; number < first + total; number++) {
        box.value = `${number} s`;
        box.dispatchEvent(new Event("input"));
        box.form.requestSubmit();
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    },
    [from, count],
  );
}

function archiveOf(ids, attemptsEach, message = "Wrong.") {
  const made = { text: "1 s", at: 1, verdict: "wrong", message, slips: [], aid: "none" };
  const parts = [{ id: "gather-x", draft: { text: "1 s", at: 1 }, tries: [made], revealed: false }];
  const attempt = (_, number) => ({ givens: {}, sitting: `s${number}`, hints: 0, steps_shown: false, parts });
  const scratchpad = { text: "", at: 0 };
  const work = { attempts: Array.from({ length: attemptsEach }, attempt), scratchpad, resume: null };
  const problems = ids.map((id) => ({ id, work }));
  return JSON.stringify({ format: "scaling-companion-progress", version: 1, problems, scratchpad });
}

test("two tabs that check 20 ms apart keep all 80 tries", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto("sharding/q2/"), other.goto("sharding/q2/")]);
  await Promise.all([checkQuickly(page, "gather-x", 1, 40), checkQuickly(other, "gather-x", 101, 40)]);
  await expect.poll(() => storedTries(page)).toBe(80);
  await expect.poll(() => storedTries(other)).toBe(80);
});

test("a try that another tab writes over is put back, but an erasure stands", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto("sharding/q2/"), other.goto("progress/")]);
  await answer(page, "gather-x", "23us");
  const stale = await page.evaluate((key) => localStorage[key], KEY);
  await answer(page, "gather-xy", "46us");
  await expect.poll(() => storedTries(other)).toBe(2);
  await other.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, stale]);
  await expect.poll(() => storedTries(other)).toBe(2);
  other.once("dialog", (dialog) => dialog.accept());
  await press(other, "Erase my work");
  await expect(boxOf(page, "gather-x")).toHaveValue("");
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test("with storage full, a try follows the reader to Progress, into the export, and back", async ({ page }) => {
  await page.goto("sharding/q2/");
  await fillStorage(page);
  await answer(page, "gather-x", "23us");
  expect(await downloaded(page, "Export your work")).toContain("23us");
  await page.getByRole("link", { name: "Progress" }).click();
  await expect(page.getByText("storage is full. Your work will last until you close this tab.")).toBeVisible();
  expect(await downloaded(page, "Export JSON")).toContain("23us");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.goto("sharding/q2/");
  await expect(stateOf(page, "gather-x")).toHaveText("Solved");
  expect(await storedTries(page)).toBe(1);
});

test("an import that does not fit says how much of it was not saved", async ({ page }) => {
  await page.goto("progress/");
  const ids = Array.from({ length: 100 }, (_, number) => `class.q${number}`);
  await importFile(page, archiveOf(ids, 50, "Wrong. ".repeat(140)));
  await expect(page.getByRole("status")).toContainText(
    "The import is incomplete, so keep work.json. It has 5,000 attempts",
  );
  const [, refused] = (await page.getByRole("status").textContent()).match(/would not take ([\d,]+) attempts/);
  const kept = await page.evaluate(() =>
    Object.values(localStorage).flatMap((raw) => JSON.parse(raw).data.attempts ?? []),
  );
  expect(kept.length + Number(refused.replace(",", ""))).toBe(5000);
});

test("with the clock set back, an older export leaves a newer draft and the order of tries alone", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "1 s");
  await page.goto("progress/");
  const exported = await downloaded(page, "Export JSON");
  await page.clock.setFixedTime(Date.now() - 86_400_000);
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "23us");
  await page.clock.setFixedTime(Date.now() + 86_400_000);
  await page.goto("progress/");
  await importFile(page, exported);
  await expect(page.getByRole("status")).toContainText("Merged");
  expect(await downloaded(page, "Export Markdown")).toMatch(/`1 s` Wrong.*\n.*`23us` Right/);
  await page.goto("sharding/q2/");
  await expect(boxOf(page, "gather-x")).toHaveValue("23us");
});

test("an import quotes an unchecked draft that it replaces", async ({ page }) => {
  await page.goto("sharding/q2/");
  await boxOf(page, "gather-x").fill("my first idea");
  await page.goto("progress/");
  const file = JSON.parse(await downloaded(page, "Export JSON"));
  const { draft } = file.problems[0].work.attempts[0].parts[0];
  Object.assign(draft, { text: "23us", at: draft.at + 1 });
  await importFile(page, JSON.stringify(file));
  await expect(page.getByRole("status")).toContainText("replaced 1 unchecked draft: my first idea.");
});

test("the first try asks the browser to keep the site's storage", async ({ page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked > 0;
  });
  await page.goto("sharding/q2/");
  await boxOf(page, "gather-x").fill("2");
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await answer(page, "gather-x", "23us");
  await answer(page, "gather-xy", "46us");
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test("a reader with much work is reminded to export it, until they do or put it off", async ({ page }) => {
  const reminder = page.getByText(/of your answers are only in this browser/);
  const store = (id, tries) => {
    const data = JSON.parse(archiveOf([id], tries)).problems[0].work;
    return page.evaluate(
      ([key, raw]) => localStorage.setItem(key, raw),
      [KEY.replace("sharding.q2", id), JSON.stringify({ version: 1, data })],
    );
  };
  await page.goto("progress/");
  await importFile(page, archiveOf(["tpus.q1"], 40));
  await expect(page.getByRole("status")).toContainText("Merged");
  await store("sharding.q1", 23);
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "1 s");
  await expect(page.locator("scaling-export-reminder:defined")).toBeAttached();
  await expect(reminder).toHaveCount(0);
  await answer(page, "gather-x", "23us");
  await expect(reminder).toContainText("25 of your answers");
  await page.goto("./");
  await press(page, "Not now");
  await expect(reminder).toHaveCount(0);

  await store("sharding.q3", 25);
  await page.goto("./");
  await expect(reminder).toContainText("50 of your answers");
  expect(await downloaded(page, "Export your work")).toContain("23us");
  await expect(reminder).toHaveCount(0);
});

test("erasing in one tab erases what another holds unsaved", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto("sharding/q2/"), other.goto("progress/")]);
  await answer(page, "gather-x", "23us");
  await fillStorage(page);
  await answer(page, "gather-xy", "46us");
  await other.evaluate(() => localStorage.removeItem("filler"));
  other.once("dialog", (dialog) => dialog.accept());
  await press(other, "Erase my work");
  await expect(boxOf(page, "gather-xy")).toHaveValue("");
  expect(await page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage }))).toEqual([]);
});

test("notes that a tab could not save are joined with those that another then does", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto("scratchpad/"), other.goto("scratchpad/")]);
  await fillStorage(page);
  await page.locator("textarea").fill("a = 1");
  await other.evaluate(() => localStorage.removeItem("filler"));
  await other.locator("textarea").fill("b = 2");
  await expect(other.locator("textarea")).toHaveValue("a = 1\n\n# Another version\nb = 2");
});
