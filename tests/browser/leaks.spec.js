// What one part may show of another, on a small problem of the test's own.
import { load } from "scaling-companion";
import { answer, expect, openHostPage, partOf, press, stateOf, test, verdictOf } from "./reader.js";

const count = (id, step) => ({ id, kind: "quantity", asks: `What is the ${id}?`, answer: step });

const problem = {
  format: 1,
  id: "class.leaks",
  chapter: "class",
  title: "Rows over chips",
  topic: "Sharding",
  statement: ["An array has {B} rows of 7 elements."],
  hints: ["Count.", "Multiply.", "Start with the rows."],
  solution: ["It has {size} elements.", "There are {spare} spare rows."],
  givens: [{ name: "B", means: "rows", value: 120, range: [1, 1000] }],
  steps: [
    { name: "size", means: "Elements", value: "7 * B" },
    { name: "doubled", means: "Elements in two copies", value: "2 * size" },
    { name: "spare", means: "Spare rows", value: "first(n, range(1, 500, 1), n + 100 == B)" },
  ],
  parts: [
    count("size", "size"),
    {
      ...count("double", "doubled"),
      alternatives: [
        { when: "if there is a backup", answer: "3 * size" },
        { when: "if each copy has a mirror", answer: "4 * size", ruled_out: "The statement has no mirrors." },
      ],
    },
    count("remainder", "spare"),
    {
      id: "side",
      kind: "choice",
      asks: "Which way is it split?",
      options: ["rows", "columns"],
      answer: "'rows'",
      alternatives: [{ when: "if it is transposed", answer: "'columns'", ruled_out: "It is not transposed." }],
    },
    {
      id: "layout",
      kind: "design",
      asks: "Over how many chips?",
      fields: [{ name: "chips", means: "chips", candidates: "list(1, 2, 4)" }],
      constraints: [{ holds: "chips >= 1 and chips <= 4", message: "There are only 4 chips." }],
      minimize: "size / chips",
      measures: "the fewest elements on a chip",
      limited_by: "'the number of chips'",
      gives_away: ["side"],
      report: [{ label: "Elements on a chip", value: "size / chips", unit: "", gives_away: ["size"] }],
    },
  ],
};

test.beforeEach(async ({ page }) => {
  await page.route("**/mine.json", (route) => route.fulfill({ json: problem }));
  await openHostPage(page, '<scaling-problem src="mine.json"></scaling-problem>');
});

const workingButton = (page, id) => partOf(page, id).getByRole("button", { name: /^Working/ });

test("a solved part's working says first that it shows another answer, and that part alone is helped", async ({
  page,
}) => {
  await answer(page, "double", "1680");
  await expect(workingButton(page, "double")).toContainText("may show other answers");
  await workingButton(page, "double").click();
  await expect(partOf(page, "double").locator("[part=working]")).toContainText("840");
  await page.reload();
  await answer(page, "size", "840");
  await expect(stateOf(page, "size")).toHaveText("Solved with help");
  await answer(page, "remainder", "20");
  await expect(stateOf(page, "remainder")).toHaveText("Solved");
  await expect(stateOf(page, "double")).toHaveText("Solved");
});

test("a working that shows no other answer is free, and an unsolved part's warns of others", async ({ page }) => {
  await answer(page, "size", "840");
  await expect(workingButton(page, "double")).toContainText("maybe more");
  await workingButton(page, "size").click();
  await expect(workingButton(page, "size")).toHaveText("Working");
  await answer(page, "double", "1680");
  await expect(stateOf(page, "double")).toHaveText("Solved");
});

for (const [how, learn] of [
  ["solved", (page) => answer(page, "size", "840")],
  ["revealed", (page) => workingButton(page, "size").click()],
]) {
  test(`a layout's report outlasts a reload, and a withheld row fills in once its part is ${how}`, async ({ page }) => {
    await expect(partOf(page, "layout")).toContainText("Best means the fewest elements on a chip.");
    await answer(page, "layout", "2");
    await page.reload();
    const cells = verdictOf(page, "layout").getByRole("cell");
    await expect(cells.first()).toHaveText("the number of chips");
    await expect(cells.last()).toHaveClass("withheld");
    await expect(verdictOf(page, "layout")).not.toContainText("420");
    await learn(page);
    await expect(cells.last()).toHaveText("420");
  });
}

test("a layout says first that it hints at a choice, which then counts as helped", async ({ page }) => {
  await expect(partOf(page, "layout")).toContainText("counts as help");
  await answer(page, "layout", "2");
  await partOf(page, "side").getByLabel("rows").check();
  await press(partOf(page, "side"), /^Check$/);
  await expect(stateOf(page, "side")).toHaveText("Solved with help");
  await expect(partOf(page, "layout")).not.toContainText("counts as help");
  await answer(page, "remainder", "20");
  await expect(stateOf(page, "remainder")).toHaveText("Solved");
});

test("a plot says that it may show other answers, which then count as helped", async ({ page }) => {
  const { parts } = await (await load()).solve("roofline.q3");
  const step = parts.find(({ id }) => id === "critical-batch-large");
  await page.goto("roofline/q3/");
  await press(page, "Guide me");
  await press(page, "Our plot (reveals this answer, maybe more)");
  await expect(page.locator("[part=plot]")).toBeVisible();
  await answer(page, step.id, step.text);
  await expect(stateOf(page, step.id)).toHaveText("Solved with help");
});

test("a ruled-out alternative is close, and is not listed as right", async ({ page }) => {
  await partOf(page, "side").getByLabel("columns").check();
  await press(partOf(page, "side"), /^Check$/);
  await expect(verdictOf(page, "side").locator(".close")).toContainText(/^Close.*It is not transposed\./);
  await workingButton(page, "double").click();
  await expect(partOf(page, "double").getByText("Also right")).toHaveText(/2,?520, if there is a backup/);
  await expect(partOf(page, "double").getByText("Not accepted")).toHaveText(/3,?360.*has no mirrors/);
});

test("a part that has no answer at Explore's numbers says why, and the others follow", async ({ page }) => {
  await press(page, "Explore");
  await page.locator("[name=B]").fill("50");
  await expect(partOf(page, "remainder")).toContainText(/No answer at these numbers\. No value of n/);
  await expect(partOf(page, "size").locator("[part=result]")).toHaveText("350");
  await press(page, "Solution");
  await expect(page.locator("[part=solution]")).toContainText(/350 elements.*remainder.*No answer/s);
});
