// The tags of each release, and what it stored and linked to. tests/package/release/ has the records, and the rest.
import { assertKept, releases } from "../package/release/records.js";
import { fieldOf, settled, summaryOf } from "./calculating.js";
import { expect, openHostPage, press, test } from "./reader.js";
import { exportedWork, openChapter, partStates, surveyWidgets } from "./release-survey.js";

const queryOf = (link) => Object.fromEntries(new URLSearchParams(link.split("?")[1]));

for (const { commit, read, text, path } of releases) {
  const stored = read("stored/browser");
  const { problems, scratchpad } = read("stored/progress-export");

  test(`the tags have the attributes, CSS parts and events of ${commit}`, async ({ page }) => {
    assertKept(read("widgets"), await surveyWidgets(page, text("stored/problem-file.json")));
  });

  test(`an export from ${commit} is imported whole`, async ({ page }) => {
    await page.goto("progress/");
    await page.locator("input[type=file]").setInputFiles(path("stored/progress-export.json"));
    await expect(page.getByRole("status")).not.toBeEmpty();
    expect(JSON.parse(await exportedWork(page))).toMatchObject({ problems, scratchpad });
  });

  test(`links to a problem from ${commit} bring their numbers`, async ({ page }) => {
    for (const link of stored.problem_links) {
      await page.goto("about:blank");
      await page.goto(link);
      await press(page, "Copy link");
      expect(queryOf(await page.locator("a.address").getAttribute("href"))).toEqual(queryOf(link));
    }
  });

  test(`links to the calculators from ${commit} fill in every box`, async ({ page }) => {
    for (const link of Object.values(stored.calculator_links)) {
      await page.goto(link);
      await settled(page);
      await expect(summaryOf(page)).not.toBeEmpty();
      await expect(page.locator("[part=notice]")).toBeEmpty();
      const boxes = await page
        .locator("[part=inputs] [name]")
        .evaluateAll((all) => all.map((box) => [box.name, box.value]));
      expect(Object.fromEntries(boxes)).toMatchObject(queryOf(link));
    }
  });

  test.describe(`in a browser where ${commit} kept a reader's work`, () => {
    test.beforeEach(async ({ page }) => {
      await page.clock.setFixedTime(stored.stored_at);
      await page.goto("progress/");
      await page.evaluate((items) => Object.assign(localStorage, items), stored.local_storage);
    });

    test("all of it is read, and each problem is as it was left", async ({ page }) => {
      expect(JSON.parse(await exportedWork(page))).toMatchObject({ problems, scratchpad });
      for (const [address, states] of Object.entries(stored.part_states)) {
        await page.goto(address);
        expect(await partStates(page)).toMatchObject(states);
      }
      await page.goto("scratchpad/");
      await expect(page.locator("textarea")).toHaveValue(scratchpad.text);
    });

    test("the drill carries on, in the theme that was chosen", async ({ page }) => {
      await page.goto("drill/");
      for (const [name, value] of Object.entries(stored.drill)) {
        await expect(page.locator("scaling-problem")).toHaveAttribute(name, value);
      }
      await expect(page.locator("[part=title]")).toBeVisible();
      await expect(page.locator("[part=notice]")).toBeEmpty();
      await expect(page.getByRole("timer")).toBeVisible();
      await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    });

    test("the graders stay hidden, until a bookmarklet's tag asks for them", async ({ page, baseURL }) => {
      const grader = page.locator("scaling-problem[problem='sharding.q2']");
      await openChapter(page, 'chapter="sharding"');
      await expect(grader).toBeAttached();
      await expect(grader).toBeHidden();
      await openChapter(page, `chapter="sharding" site="${baseURL}" requested`);
      await expect(grader).toBeVisible();
      await expect(grader).toHaveAttribute("permalink", `${baseURL}sharding/q2/`);
    });
  });
}

test("givens and inputs are taken as settings or as JSON", async ({ page }) => {
  for (const settings of ["B=2048; chip=tpu-v5p", '{"B": 2048, "chip": "tpu-v5p"}']) {
    await page.goto("about:blank");
    await openHostPage(
      page,
      `<scaling-problem problem="sharding.q2" givens='${settings}'></scaling-problem>
      <scaling-calculator kind="roofline" inputs='${settings}'></scaling-calculator>`,
    );
    await expect(page.locator("[part=statement]")).toContainText(/2,?048.*v5p/);
    await page.locator("scaling-calculator").scrollIntoViewIfNeeded();
    await expect(fieldOf(page, "B")).toHaveValue("2048");
    await expect(fieldOf(page, "chip")).toHaveValue("tpu-v5p");
  }
});
