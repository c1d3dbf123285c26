// Earlier attempts, and saved answers to a problem that has changed.
import { readFileSync } from "node:fs";
import { answer, boxOf, expect, openHostPage, press, stateOf, test, verdictOf } from "./reader.js";

const attempts = (page) => page.getByRole("list", { name: "Earlier attempts" }).getByRole("listitem");

test("an attempt can be opened again after Start again, and is then the one that a reload shows", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "23us");
  await expect(page.getByRole("button", { name: "Earlier attempts" })).toHaveCount(0);
  await press(page, "Start again");
  await answer(page, "gather-x", "1 s");
  await press(page, "Earlier attempts (1)");
  await expect(attempts(page)).toHaveText([/1 of 3 solved.*The original numbers.*You wrote 23us/s]);
  await press(attempts(page), "Open");
  await expect(verdictOf(page, "gather-x")).toContainText("Right");
  await page.reload();
  await expect(boxOf(page, "gather-x")).toHaveValue("23us");
});

test("work at a link's numbers is found from the plain page, and the reverse", async ({ page }) => {
  await page.goto("sharding/q2/");
  await answer(page, "gather-x", "23us");
  await page.goto("sharding/q2/#sharding.q2?B=2048");
  await expect(boxOf(page, "gather-x")).toHaveValue("");
  await answer(page, "gather-x", "46us");
  await press(page, "Earlier attempts");
  await press(attempts(page), "Open");
  await expect(boxOf(page, "gather-x")).toHaveValue("23us");
  await press(page, "Earlier attempts");
  await expect(attempts(page)).toHaveText([/B = 2,?048/]);
  await press(attempts(page), "Open");
  await expect(boxOf(page, "gather-x")).toHaveValue("46us");
});

const guide = readFileSync(new URL("../../docs/writing-problems.md", import.meta.url), "utf8");
const FILE = JSON.parse(guide.split("```json")[1].split("```")[0]);

/** The guide's example. 70e9 bf16 weights over 16 v5e chips take 8.75 GB / 820 GB/s, which is 10.7 ms. */
async function openFile(page, changes = {}, more = {}) {
  const givens = FILE.givens.map((given) => ({ ...given, ...changes[given.name] }));
  await page.route("**/mine.json", (route) => route.fulfill({ json: { ...FILE, givens, ...more } }));
  await page.goto("about:blank");
  await openHostPage(page, '<scaling-problem src="mine.json"></scaling-problem>');
}

test("a right answer to a corrected file is graded again, says so, and stays solved", async ({ page }) => {
  await openFile(page);
  await answer(page, "time", "10.7 ms");
  await openFile(page);
  await expect(verdictOf(page, "time")).toContainText("Right");
  await expect(page.locator("[part=regraded]")).toHaveCount(0);
  await openFile(page, { params: { value: 100e9 } });
  await expect(verdictOf(page, "time")).toHaveText(
    /^\s*Wrong.*graded again\. It was right then\. The part still counts/s,
  );
  await expect(stateOf(page, "time")).toHaveText("Solved");
});

test("an answer that a faulty file refused counts once the file is corrected", async ({ page }) => {
  await openFile(page, { params: { value: 7e9 } });
  await answer(page, "time", "10.7 ms");
  await expect(stateOf(page, "time")).toHaveText("Tried");
  await openFile(page);
  await expect(verdictOf(page, "time")).toHaveText(/^\s*Right.*It was wrong then/s);
  await expect(stateOf(page, "time")).toHaveText("Solved");
});

test("an attempt whose numbers have become the file's own is still found", async ({ page }) => {
  await openFile(page);
  await expect(boxOf(page, "time")).toBeVisible();
  await page.evaluate(() => location.assign("#class.weights?chips=32"));
  await expect(page.getByText("was 16")).toBeVisible();
  await answer(page, "time", "5.3 ms");
  await openFile(page, { chips: { value: 32 } });
  await press(page, "Earlier attempts");
  await press(attempts(page), "Open");
  await expect(verdictOf(page, "time")).toContainText("Right");
});

test("an answer is graded again as it was meant, whatever the scratchpad has defined since", async ({ page }) => {
  await openFile(page);
  await answer(page, "time", "70 GB / chips / (820 GB/s)");
  await press(page, "Scratchpad");
  await page.locator("scaling-scratchpad textarea").fill("chips = 8");
  await openFile(page, {}, { title: "Another title" });
  await expect(verdictOf(page, "time")).toContainText("Wrong");
  await expect(page.locator("[part=regraded]")).toHaveCount(0);
});

test("an answer to a part that the file has lost is still shown", async ({ page }) => {
  await openFile(page);
  await answer(page, "time", "10.7 ms");
  await openFile(page, {}, { parts: FILE.parts.map((part) => ({ ...part, id: `new-${part.id}` })) });
  await expect(page.locator("[part=notice]")).toContainText("no longer has a part for: 10.7 ms");
});
